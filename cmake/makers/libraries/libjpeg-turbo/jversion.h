/* Only libjpeg-turbo's own tools print these. */
#pragma once

#define JVERSION "6b"
#define JCOPYRIGHT "Copyright (C) The libjpeg-turbo Project and many others"
#define JCOPYRIGHT_SHORT JCOPYRIGHT
