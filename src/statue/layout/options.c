#include "statue/layout/steps.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

#define MEMBER(name) offsetof(quarry_statue_def, name)

/* In the statue's units. A smaller wound would be finer than the pieces. */
#define SMALLEST_WOUND 0.008
#define LARGEST_WOUND 0.3
#define FARTHEST 10.0

const quarry_option quarry_layout_options[] = {
    {"wear", QUARRY_OPTION_NUMBER, MEMBER(wear), "0.4", .max = 1, .value_name = "AMOUNT",
     .help = "How many wounds and cracks are chosen, and how large: 0 is pristine, and 1 a ruin."},
    {"wound", QUARRY_OPTION_LIST, MEMBER(wounds), .value_name = "X,Y,Z,SIZE",
     .help = "Put a wound of this radius here, in place of the automatic ones. A landmark's name "
             "can stand for X,Y,Z, and `none` gives no wounds."},
    {"crack-line", QUARRY_OPTION_LIST, MEMBER(crack_lines), .value_name = "X,Y,Z,X,Y,Z,...",
     .help = "Run a crack through these points or landmarks, in place of the automatic ones; "
             "`none` gives no cracks."},
    {"spare", QUARRY_OPTION_LIST, MEMBER(spared), .value_name = "X,Y,Z,RADIUS",
     .help = "Keep wounds and cracks off this place, and keep it in one piece."},
    {"pieces", QUARRY_OPTION_INTEGER, MEMBER(pieces), "200", .max = 1000, .value_name = "N",
     .help = "About how many pieces the statue falls into; 0 makes it unbreakable."},
    {"damage", QUARRY_OPTION_NUMBER, MEMBER(damage), "0", .max = 1, .value_name = "AMOUNT",
     .help = "How far the statue has fallen apart when nothing drives it: 1 is a cloud of pieces."},
    {0},
};

static const char *const names[] = {
    "chest", "collarbones", "chin",          "neck",           "face",
    "crown", "back",        "left-shoulder", "right-shoulder",
};

/* Left and right are the viewer's. */
static vec3s landmark_at(const quarry_survey *survey, size_t name) {
    const quarry_landmarks *marks = &survey->figure->landmarks;
    vec3s throat = quarry_along(marks->neck_pivot, GLMS_ZUP, marks->neck_radius);
    vec3s face = glms_vec3_center(survey->face.ends[0], survey->face.ends[1]);
    vec3s back = quarry_vec3(marks->chest.x, marks->chest.y, survey->bounds.min.z);
    vec3s collar = quarry_vec3(marks->neck_pivot.x, marks->collarbones.y, marks->neck_pivot.z);
    float reach = 0.85f * glm_max(marks->chin.y - marks->chest.y, 0.1f);
    const vec3s places[QUARRY_COUNT(names)] = {
        marks->chest,
        marks->collarbones,
        marks->chin,
        throat,
        quarry_along(face, GLMS_ZUP, survey->face.radius),
        quarry_vec3(marks->neck_pivot.x, 1.0f, marks->neck_pivot.z),
        back,
        quarry_along(collar, GLMS_XUP, -reach),
        quarry_along(collar, GLMS_XUP, reach),
    };
    return quarry_survey_snap(survey, places[name]).place;
}

/* Gives each name as three numbers. Returns how many there are, or -1. */
static int read_numbers(float *values, int most, const char *text, const quarry_survey *survey) {
    for (int count = 0;; text++) {
        char word[40];
        text += strspn(text, " ");
        size_t length = strcspn(text, ","), name = 0;
        if (length >= sizeof word || count + 3 > most)
            return -1;
        snprintf(word, sizeof word, "%.*s", (int)length, text);
        while (name < QUARRY_COUNT(names) && strcasecmp(word, names[name]) != 0)
            name++;
        double value;
        if (name < QUARRY_COUNT(names) && count % 3 == 0) {
            vec3s place = survey ? landmark_at(survey, name) : GLMS_VEC3_ZERO;
            memcpy(values + count, place.raw, sizeof place.raw);
            count += 3;
        } else if (quarry_parse_numbers(word, &value, 1) == 1 && fabs(value) <= FARTHEST) {
            values[count++] = (float)value;
        } else {
            return -1;
        }
        text += length;
        if (*text == '\0')
            return count;
    }
}

bool quarry_means_none(const quarry_text_list *list) {
    return list->count == 1 && strcasecmp(list->items[0], "none") == 0;
}

bool quarry_parse_direction(quarry_direction *direction, quarry_direction_kind kind,
                            const char *text, const quarry_survey *survey, quarry_job *job) {
    static const char *const forms[] = {
        [QUARRY_DIRECT_WOUND] = "--wound takes X,Y,Z,SIZE with a size from 0.008 to 0.3",
        [QUARRY_DIRECT_SPARE] = "--spare takes X,Y,Z,RADIUS with a radius above 0",
        [QUARRY_DIRECT_CRACK] = "--crack-line takes from 2 to 150 points, X,Y,Z,X,Y,Z,...",
    };
    float values[3 * 150 + 2];
    int count = read_numbers(values, (int)QUARRY_COUNT(values), text, survey);
    direction->count = count / 3;
    direction->size = count == 4 ? values[3] : 0.0f;
    bool is_sound = kind == QUARRY_DIRECT_CRACK   ? count >= 6 && count % 3 == 0
                    : kind == QUARRY_DIRECT_SPARE ? direction->size > 0.0f
                                                  : direction->size >= (float)SMALLEST_WOUND &&
                                                        direction->size <= (float)LARGEST_WOUND;
    if (!is_sound)
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "%s, not \"%.60s\"; chest, collarbones, chin, neck, face, crown, back, "
                           "left-shoulder or right-shoulder can stand for X,Y,Z",
                           forms[kind], text);
    memcpy(direction->points, values, direction->count * sizeof(vec3s));
    return true;
}

bool quarry_layout_check(const quarry_statue_def *def, quarry_job *job) {
    const struct {
        const quarry_text_list *list;
        const char *flag;
        int most;
    } kinds[] = {
        [QUARRY_DIRECT_WOUND] = {&def->wounds, "wound", QUARRY_MOST_WOUNDS},
        [QUARRY_DIRECT_SPARE] = {&def->spared, "spare", QUARRY_MOST_SPARED},
        [QUARRY_DIRECT_CRACK] = {&def->crack_lines, "crack-line", QUARRY_MOST_CRACKS},
    };
    quarry_direction direction;
    for (size_t kind = 0; kind < QUARRY_COUNT(kinds); kind++) {
        const quarry_text_list *list = kinds[kind].list;
        if (list->count > kinds[kind].most)
            return quarry_fail(job, QUARRY_BAD_OPTION, "--%s can be given at most %d times",
                               kinds[kind].flag, kinds[kind].most);
        if (kind != QUARRY_DIRECT_SPARE && quarry_means_none(list))
            continue;
        for (int i = 0; i < list->count; i++)
            if (!quarry_parse_direction(&direction, (quarry_direction_kind)kind, list->items[i],
                                        NULL, job))
                return false;
    }
    return true;
}
