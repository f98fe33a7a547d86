#include "statue/anatomy/animal.h"

#include "statue/anatomy/signs.h"

/* Of the trunk's radius: a paw or a tail is thinner than a head, and a haunch as thick. */
static const float THINNEST_HEAD = 0.28f, THICKEST_HEAD = 0.85f;
/* In the head's radii: how far it stands out from the body's middle, and above the ground. */
static const float LEAST_REACH = 3.0f, LEAST_HEIGHT = 2.0f;
/* And how far a muzzle, horns or paws reach beyond it: with more, it is a part of the neck. */
static const float MOST_BEYOND = 4.5f;
/* The body is longer than it is wide, and than the head is high, which one who crouches is not. */
static const float LENGTH_OVER_WIDTH = 1.5f, LENGTH_OVER_HEIGHT = 0.9f;
/* A neck is never a thread. One that narrows less than this does not show in the outline. */
static const float THINNEST_NECK = 0.4f, MOST_WAIST = 0.97f;
/* Ears, horns and a mane take up no more of the space round a head. */
static const float LEAST_FREEDOM = 0.75f;
/* In the head's radii: beside a head there is air, and beside the end of a slab there is not. */
static const float BESIDE_HEAD = 1.9f;
/* In the trunk's radii: legs leave more daylight under a belly than wheels under a car. */
static const float LEAST_DAYLIGHT = 0.5f;

/* In a muzzle's radii: the skull behind it is at least this large, and no further away. */
static const float SKULL_OF_MUZZLE = 0.85f, LONGEST_MUZZLE = 4.0f;
/* Of the solid: a smaller difference between two symmetries is chance. */
static const float MIRROR_LEAD = 0.1f;

/* With one at each end and less between them, they are wings or handles. */
static const float HEAD_OVER_TAIL = 1.5f;

static const quarry_lobe NO_HEAD = {0};

typedef struct {
    const quarry_volume *volume;
    float trunk; /* the radius of the thickest part */
    bool has_legs;
} body;

static bool has_daylight_below(const quarry_volume *volume, float trunk) {
    vec3s point = volume->centroid;
    bool is_below_belly = false;
    float daylight = 0.0f;
    for (int step = 0; point.y > volume->box.min.y; step++) {
        point.y = volume->centroid.y - volume->spacing * (float)step;
        if (!quarry_volume_is_empty(volume, point))
            is_below_belly = true;
        else if (is_below_belly)
            daylight += volume->spacing;
    }
    return daylight > LEAST_DAYLIGHT * trunk;
}

static bool stands_clear(const quarry_lobe *lobe, const quarry_volume *volume, vec3s ahead) {
    vec3s aside = glms_vec3_cross(ahead, GLMS_YUP);
    float reach = BESIDE_HEAD * lobe->radius;
    return lobe->freedom > LEAST_FREEDOM &&
           quarry_volume_is_empty(volume, quarry_along(lobe->centre, aside, reach)) &&
           quarry_volume_is_empty(volume, quarry_along(lobe->centre, aside, -reach));
}

static bool is_head(const quarry_lobe *lobe, const body *animal, vec3s ahead) {
    const quarry_volume *volume = animal->volume;
    float length = glms_vec3_dot(quarry_box_size(volume->box), glms_vec3_abs(ahead));
    float height = lobe->centre.y - volume->box.min.y;
    float reach = glms_vec3_dot(glms_vec3_sub(lobe->centre, volume->centroid), ahead);
    bool has_size = lobe->radius > THINNEST_HEAD * animal->trunk &&
                    lobe->radius < THICKEST_HEAD * animal->trunk;
    bool has_place = reach > LEAST_REACH * lobe->radius && height > LEAST_HEIGHT * lobe->radius &&
                     length > LENGTH_OVER_HEIGHT * (height + lobe->radius);
    /* A cat's or a horse's neck is thicker than its head, so legs must bear it out. */
    bool has_neck = lobe->neck_radius > THINNEST_NECK * lobe->radius &&
                    (lobe->waist < MOST_WAIST || animal->has_legs);
    return has_size && has_place && has_neck && stands_clear(lobe, volume, ahead);
}

static bool is_at_end(const quarry_lobe *lobe, quarry_box box, vec3s ahead) {
    float half_length = 0.5f * glms_vec3_dot(quarry_box_size(box), glms_vec3_abs(ahead));
    float place = glms_vec3_dot(glms_vec3_sub(lobe->centre, quarry_box_centre(box)), ahead);
    return half_length - place < MOST_BEYOND * lobe->radius;
}

/* The foremost, unless that is the muzzle of another. */
static quarry_lobe head_among(const quarry_lobe *lobes, int count, const body *animal,
                              vec3s ahead) {
    quarry_lobe head = NO_HEAD;
    for (int i = 0; i < count; i++) {
        const quarry_lobe *lobe = &lobes[i];
        bool is_skull =
            lobe->radius > SKULL_OF_MUZZLE * head.radius &&
            glms_vec3_distance(lobe->centre, head.centre) < LONGEST_MUZZLE * head.radius &&
            lobe->centre.y > head.centre.y - head.radius;
        bool is_first = head.radius == 0.0f && is_at_end(lobe, animal->volume->box, ahead);
        if ((is_first || is_skull) && is_head(lobe, animal, ahead))
            head = *lobe;
    }
    return head;
}

quarry_lobe quarry_find_animal_head(const quarry_volume *volume) {
    vec3s sides = quarry_box_size(volume->box);
    quarry_lobe lobes[QUARRY_MOST_LOBES];
    if (glm_max(sides.x, sides.z) < LENGTH_OVER_WIDTH * glm_min(sides.x, sides.z))
        return NO_HEAD;
    /* What is more alike end to end than side to side is long by its wings or arms. */
    quarry_axis along = sides.x > sides.z ? QUARRY_AXIS_X : QUARRY_AXIS_Z;
    if (quarry_symmetry(volume, along) >
        quarry_symmetry(volume, QUARRY_AXIS_Z - along) + MIRROR_LEAD)
        return NO_HEAD;
    body animal = {.volume = volume};
    for (int cell = 0; cell < quarry_volume_cells(volume); cell++)
        animal.trunk = glm_max(animal.trunk, volume->radii[cell]);
    animal.has_legs = has_daylight_below(volume, animal.trunk);

    quarry_lobe ends[2];
    for (int end = 0; end < 2; end++) {
        /* Its neck runs down and back. */
        vec3s ahead = glms_vec3_scale(quarry_axis_vector(along), end ? 1.0f : -1.0f);
        vec3s up_neck = glms_vec3_normalize(glms_vec3_add(ahead, GLMS_YUP));
        ends[end] = head_among(lobes, quarry_find_lobes(lobes, volume, up_neck), &animal, ahead);
    }
    int larger = ends[1].radius > ends[0].radius;
    return ends[larger].radius > HEAD_OVER_TAIL * ends[1 - larger].radius ? ends[larger] : NO_HEAD;
}
