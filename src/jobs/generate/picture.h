/* The picture that is uploaded. */
#pragma once

#include "base/bytes.h"

/* Reads the file and makes sure that the model could use it. Its metadata is left behind. Its
 * pixels stay as they are, unless a few translucent pixels would keep the server from removing the
 * background. */
bool quarry_picture_for_upload(quarry_bytes *picture, const char *path, quarry_job *job);
