/* Comes before each of Qhull's sources. Its traces and statistics are never asked for. */
#define qh_NOtrace
#include "user_r.h"
/* Statistics end qhT, so a caller that has the installed user_r.h only allocates too much. */
#undef qh_KEEPstatistics
#define qh_KEEPstatistics 0
