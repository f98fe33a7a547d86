/* The GLSL half of the subset that also compiles as C: see c_glsl.h. */
#define SHARED
#define STRUCT(name) struct name
#define CONSTANT const
#define uint32_t uint
#define float3 vec3
#define fabsf abs
#define to_float float
#define to_int int
#define to_uint uint
#define round_down(value) int(floor(value))
#define make3 vec3
#define add3(a, b) ((a) + (b))
#define times3(a, b) ((a) * (b))
#define scale3(a, factor) ((a) * (factor))
#define dot3 dot
#define unit3 normalize
#define mix3 mix
#define sub3(a, b) ((a) - (b))
#define divide3(a, b) ((a) / (b))
#define along3(from, way, length) ((from) + (way) * (length))
#define all3 vec3
#define max3 max
#define cross3 cross
#define float2 vec2
#define make2 vec2
#define scale2(a, factor) ((a) * (factor))
#define along2(from, way, length) ((from) + (way) * (length))
#define length_2d length
#define floorf floor
#define roundf round
#define sqrtf sqrt
#define sinf sin
#define expf exp
#define exp2f exp2
#define log2f log2
#define powf pow
