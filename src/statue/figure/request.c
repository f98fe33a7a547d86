#include "statue/figure/request.h"

#include "base/text.h"
#include "geometry/mesh/axis.h"
#include "statue/anatomy/anatomy.h"
#include "statue/figure/figure.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static const double DEEPEST_CUT = 0.95;

bool quarry_parse_cut(float *fraction, const char *text, quarry_job *job) {
    double value = 0.0;
    if (!text || strcasecmp(text, "auto") == 0)
        value = NAN;
    else if (strcasecmp(text, "none") != 0 &&
             (quarry_parse_numbers(text, &value, 1) != 1 || value < 0.0 || value > DEEPEST_CUT))
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "--cut takes auto, none or a fraction from 0 to 0.95, not \"%s\"", text);
    *fraction = (float)value;
    return true;
}

bool quarry_parse_statue_region(quarry_fair_region *region, const char *text,
                                const quarry_landmarks *landmarks, quarry_job *job) {
    if (!isalpha((unsigned char)text[0]))
        return quarry_fair_region_parse(region, text, job);

    /* A dent or a seam lies on the surface, so "neck" is the throat rather than the pivot. */
    vec3s throat = landmarks->neck_pivot;
    throat.z += landmarks->neck_radius;
    const struct {
        const char *name;
        vec3s point;
    } places[] = {
        {"chest", landmarks->chest},
        {"collarbones", landmarks->collarbones},
        {"chin", landmarks->chin},
        {"neck", throat},
        {"neck-pivot", landmarks->neck_pivot},
        {"neck_pivot", landmarks->neck_pivot},
    };
    size_t length = strcspn(text, ",");
    double radius = 0.0;
    bool has_radius = text[length] && quarry_parse_numbers(text + length + 1, &radius, 1) == 1;
    for (size_t i = 0; has_radius && radius > 0.0 && i < QUARRY_COUNT(places); i++) {
        if (strlen(places[i].name) == length && strncasecmp(text, places[i].name, length) == 0) {
            *region = (quarry_fair_region){places[i].point, (float)radius};
            return true;
        }
    }
    return quarry_fail(job, QUARRY_BAD_OPTION,
                       "--fair takes X,Y,Z,RADIUS, or chest, collarbones, chin or neck and a "
                       "radius (as in neck,0.06), not \"%s\"",
                       text);
}

static bool check_landmarks(const quarry_statue_def *def, quarry_job *job) {
    for (const quarry_option *option = quarry_pose_options; option->name; option++) {
        const quarry_numbers *given = (const void *)((const char *)def + option->offset);
        if (option->type != QUARRY_OPTION_NUMBERS || option->fewest != 1 || given->count == 0)
            continue;
        float height = given->values[given->count == 1 ? 0 : 1];
        if (given->count == 2 || height < 0.0f || height > 1.0f)
            return quarry_fail(job, QUARRY_BAD_OPTION,
                               "--%s takes a height Y or a point X,Y,Z, with Y from 0 at the "
                               "statue's base to 1 at its top",
                               option->name);
    }
    return true;
}

bool quarry_figure_check(const quarry_statue_def *def, quarry_job *job) {
    if (!quarry_options_check(quarry_pose_options, def, job) ||
        !quarry_options_check(quarry_figure_options, def, job))
        return false;
    if (def->up != QUARRY_AXIS_AUTO && def->front != QUARRY_AXIS_AUTO &&
        def->up % 3 == def->front % 3)
        return quarry_fail(
            job, QUARRY_BAD_OPTION,
            "--up %s and --front %s lie along one axis: they must be at right angles",
            quarry_axis_name(def->up), quarry_axis_name(def->front));

    quarry_landmarks anywhere = {0};
    quarry_fair_region region;
    for (int i = 0; i < def->fair.count; i++)
        if (!quarry_parse_statue_region(&region, def->fair.items[i], &anywhere, job))
            return false;
    float fraction;
    return quarry_parse_cut(&fraction, def->cut, job) && check_landmarks(def, job) &&
           quarry_check_landmark_order(def, job);
}
