#include "geometry/clean/clean.h"

#include "geometry/mesh/axis.h"
#include "geometry/remesh/poisson.h"

#define MEMBER(name) .offset = offsetof(quarry_clean_def, name)

const quarry_option quarry_clean_options[] = {
    {"method", QUARRY_OPTION_CHOICE, MEMBER(method), .fallback = "cut", .choices = "cut|rays",
     .help = "How to find the outside: a graph cut, which leaks don't mislead, or the classic 48 "
             "rays a triangle."},
    {"up", QUARRY_OPTION_CHOICE, MEMBER(up), .choices = QUARRY_AXIS_CHOICES, .value_name = "AXIS",
     .help = "The model's up, which tells an open base from the mouth of a pot: z for STL, and "
             "else y."},
    {"hollow", QUARRY_OPTION_FLAG, MEMBER(hollow),
     .help = "Leave a shell that is open underneath hollow, without a cap."},
    {"solid", QUARRY_OPTION_FLAG, MEMBER(solid),
     .help = "Fill sealed pockets and narrow-necked hollows, even if they look designed."},
    {"keep-floaters", QUARRY_OPTION_FLAG, MEMBER(keep_floaters),
     .help = "Keep small parts that touch nothing."},
    {"remesh", QUARRY_OPTION_FLAG, MEMBER(remesh),
     .help = "Rebuild the surface by Poisson reconstruction, and bake the textures onto it."},
    {"vertex-colors", QUARRY_OPTION_FLAG, MEMBER(vertex_colors),
     .help = "Give a rebuilt surface vertex colours in place of textures, as PLY always gets."},
    {"depth", QUARRY_OPTION_INTEGER, MEMBER(depth), .fallback = "8",
     .min = QUARRY_POISSON_MIN_DEPTH, .max = QUARRY_POISSON_MAX_DEPTH, .value_name = "N",
     .help = "Rebuild on a grid of 2 to the power N cells along the longest side."},
    {"fair", QUARRY_OPTION_LIST, MEMBER(fair), .value_name = "X,Y,Z,RADIUS",
     .help = "Smooth away a dent or seam within this sphere, in the input's coordinates."},
    {"triangles", QUARRY_OPTION_INTEGER, MEMBER(triangles), .min = 4, .max = 1e9, .value_name = "N",
     .help = "Simplify to this many triangles, keeping the UVs and the closure.",
     .why = "a solid has four faces at least"},
    {"print", QUARRY_OPTION_NUMBER, MEMBER(print), .min = 1, .max = 10000,
     .value_name = "MILLIMETRES",
     .help = "Stand the model Z-up on a printer's plate, this tall, and warn of thin walls."},
    {0},
};
