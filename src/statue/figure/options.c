#include "statue/figure/figure.h"

#include "geometry/mesh/axis.h"

#define MEMBER(name) offsetof(quarry_statue_def, name)
#define LANDMARK(flag, member, sentence)                                                           \
    {                                                                                              \
        flag, QUARRY_OPTION_NUMBERS, MEMBER(member), .min = -10, .max = 10, .count = 3,            \
                                                     .fewest = 1, .value_name = "Y|X,Y,Z",         \
                                                     .help = (sentence)                            \
    }

const quarry_option quarry_pose_options[] = {
    {"without", QUARRY_OPTION_LIST, MEMBER(without), .value_name = "NAME",
     .help = "Leave out a node or a material; `quarry info` lists their names."},
    {"pose", QUARRY_OPTION_CHOICE, MEMBER(pose), "calm", .choices = "calm|file",
     .help = "Lower arms that the file's skeleton holds in a T- or A-pose, or keep them."},
    {"up", QUARRY_OPTION_CHOICE, MEMBER(up), .choices = QUARRY_AXIS_CHOICES, .value_name = "AXIS",
     .help = "The file's axis that points from the feet to the head."},
    {"front", QUARRY_OPTION_CHOICE, MEMBER(front), .choices = QUARRY_AXIS_CHOICES,
     .value_name = "AXIS", .help = "The file's axis that the figure faces."},
    {"rotate", QUARRY_OPTION_NUMBERS, MEMBER(rotate), "0,0,0", -360, 360, .count = 3,
     .value_name = "X,Y,Z",
     .help = "Degrees about the statue's axes, to straighten a tilted scan."},
    {"cut", QUARRY_OPTION_TEXT, MEMBER(cut), .value_name = "auto|none|FRACTION",
     .help = "The share of the height to remove from below; auto cuts a whole figure at the hips."},
    {"no-clean", QUARRY_OPTION_FLAG, MEMBER(no_clean),
     .help = "Take the mesh as it is, with its inner walls, holes and floaters."},
    LANDMARK("chest", chest, "Where the breath swells, in the statue's frame."),
    LANDMARK("collarbones", collarbones, "The foot of the neck, in front."),
    LANDMARK("chin", chin, "The lowest point that turns with the head: the tip of a beard."),
    LANDMARK("neck-pivot", neck_pivot, "The point that the head turns about."),
    {"neck-radius", QUARRY_OPTION_NUMBER, MEMBER(neck_radius), .min = 0.005, .max = 1,
     .value_name = "RADIUS", .help = "Half the neck's width, in the statue's frame."},
    {0},
};

const quarry_option quarry_figure_options[] = {
    {"rigid", QUARRY_OPTION_FLAG, MEMBER(rigid),
     .help = "Keep the head still, as when a hand touches the face."},
    {"turn", QUARRY_OPTION_NUMBER, MEMBER(turn), .min = -180, .max = 180, .value_name = "DEGREES",
     .help =
         "Stand the statue turned to the viewer's right, instead of between its chest and face."},
    {"hollow-eyes", QUARRY_OPTION_FLAG, MEMBER(hollow_eyes),
     .help = "Leave empty eye sockets as they are, rather than giving them blank eyes."},
    {"fair", QUARRY_OPTION_LIST, MEMBER(fair), .value_name = "X,Y,Z,RADIUS",
     .help = "Smooth away a dent or seam; chest, collarbones, chin or neck can stand for X,Y,Z."},
    {"triangles", QUARRY_OPTION_INTEGER, MEMBER(triangles), "72000", 1000, 2000000,
     .value_name = "N", .help = "The most triangles that the statue has."},
    {0},
};
