#include "statue/trace/silhouette/border.h"

/* In pixels. */
enum {
    BORDER_BLUR = 3, /* over which scaling and smoothing spread a border's edge */
    SMALLEST_FRAME = 48,
};

/* One side of the picture, seen as lines that lie ever deeper in it. */
typedef struct {
    const quarry_float_image *channels;
    bool is_column, from_far_end;
    int length, depth;
} side;

static vec3s side_color(const side *edge, int line, int along) {
    int across = edge->from_far_end ? edge->depth - 1 - line : line;
    return edge->is_column ? quarry_color_at(edge->channels, across, along)
                           : quarry_color_at(edge->channels, along, across);
}

/* How many of a line's pixels differ from `plain`, and how far apart the first and last are. */
static int count_unlike(const side *edge, int line, vec3s plain, float tolerance, int *extent) {
    int count = 0, first = 0;
    *extent = 0;
    for (int along = 0; along < edge->length; along++) {
        if (quarry_color_difference(side_color(edge, line, along), plain) <= tolerance)
            continue;
        first = count++ == 0 ? along : first;
        *extent = along - first + 1;
    }
    return count;
}

/* A border is of one colour, and ends in a long straight edge; a head or a gradient does not. */
static int border_width(const side *edge) {
    const float widest_tolerance = 0.08f;
    vec3s plain = glms_vec3_zero();
    for (int along = 0; along < edge->length; along++)
        plain = quarry_along(plain, side_color(edge, 0, along), 1.0f / (float)edge->length);
    float tolerance = 2.0f * QUARRY_LEAST_NOISE;
    for (int along = 0; along < edge->length; along++)
        tolerance +=
            3.0f * quarry_color_difference(side_color(edge, 0, along), plain) / (float)edge->length;
    if (tolerance > widest_tolerance)
        return 0;

    int line = 0, extent, deepest = edge->depth - BORDER_BLUR - 1;
    while (line < deepest &&
           count_unlike(edge, line, plain, tolerance, &extent) < edge->length / 20)
        line++;
    if (line == 0 || line >= deepest)
        return 0;
    int count = count_unlike(edge, line + BORDER_BLUR, plain, 2.0f * tolerance, &extent);
    return 4 * extent > edge->length && 3 * count > 2 * extent ? line + BORDER_BLUR : 0;
}

quarry_frame quarry_find_frame(const quarry_float_image channels[3]) {
    int width = channels[0].width, height = channels[0].height;
    quarry_frame frame = {
        .left = border_width(&(side){channels, true, false, height, width}),
        .top = border_width(&(side){channels, false, false, width, height}),
        .right = width - border_width(&(side){channels, true, true, height, width}),
        .bottom = height - border_width(&(side){channels, false, true, width, height}),
    };
    bool has_room =
        frame.right - frame.left > SMALLEST_FRAME && frame.bottom - frame.top > SMALLEST_FRAME;
    return has_room ? frame : (quarry_frame){0, 0, width, height};
}
