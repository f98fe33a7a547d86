/* Comes before each of libjpeg's sources. It takes out what only a caller can ask for, and
 * src/formats/codecs/jpeg.c does not. All that a file can need stays. */
#define JPEG_INTERNALS
#include "jinclude.h"
#include "jpeglib.h"

#undef DCT_IFAST_SUPPORTED
#undef DCT_FLOAT_SUPPORTED

#undef C_ARITH_CODING_SUPPORTED
#undef C_MULTISCAN_FILES_SUPPORTED
#undef C_PROGRESSIVE_SUPPORTED
#undef INPUT_SMOOTHING_SUPPORTED

#undef IDCT_SCALING_SUPPORTED
#undef QUANT_1PASS_SUPPORTED
#undef QUANT_2PASS_SUPPORTED
#undef UPSAMPLE_MERGING_SUPPORTED
