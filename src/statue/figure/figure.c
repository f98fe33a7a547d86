#include "statue/figure/figure.h"

#include "geometry/clean/clean.h"
#include "geometry/cut/cut.h"
#include "geometry/mesh/edit.h"
#include "geometry/mesh/weld.h"
#include "statue/anatomy/orient.h"
#include "statue/bake/bake.h"
#include "statue/figure/explain.h"
#include "statue/figure/eyes.h"
#include "statue/figure/frame.h"
#include "statue/figure/gaze.h"
#include "statue/figure/refine.h"
#include "statue/figure/request.h"
#include "statue/figure/select.h"
#include "statue/figure/trim.h"

/* The angles, in degrees, beyond which an edge stays sharp when the mesh is subdivided. A coarse
 * body has only curves, a bust has a socle's mouldings, and another thing may be all edges. */
static const float BODY_CREASE = 110.0f, BUST_CREASE = 80.0f, OBJECT_CREASE = 40.0f;

/* As a share of the figure's longest side. */
static const float CUT_MARGIN = 0.02f;

/* Of the usual gaze: a head with less travel than this is worth a note. */
static const float TIED_DOWN = 0.7f;

enum {
    WIDEST = 12 /* heights */
};

/* With this many triangles the outline is within a pixel of a finished figure's. */
enum {
    DRAFT_FEWEST = 30000
};

static const quarry_ray_counts FINAL_RAYS = {32, 6}, DRAFT_RAYS = {8, 0};

typedef struct {
    const quarry_statue_def *def;
    const quarry_figure_hints *hints;
    quarry_figure *figure;
    quarry_mesh *mesh;
    quarry_anatomy anatomy;
    mat4s from_file; /* to where the mesh now lies */
    float cut_height;
    size_t fewest, most; /* triangles */
} making;

static void reframe(making *work, vec3s origin, double scale) {
    quarry_mesh *mesh = work->mesh;
    mat4s move =
        glms_translate(glms_scale_make(glms_vec3_fill((float)scale)), glms_vec3_negate(origin));
    work->from_file = glms_mat4_mul(move, work->from_file);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        float *point = mesh->positions[i].raw;
        for (int axis = 0; axis < 3; axis++)
            point[axis] = (float)(((double)point[axis] - origin.raw[axis]) * scale);
    }
}

/* Brings the longest side to 1, so that no later step has to mind the units. */
static bool take_shape(making *work, const quarry_mesh *source, quarry_job *job) {
    quarry_mesh *mesh = work->mesh;
    if (!quarry_select_figure(mesh, source, &work->def->without, work->hints->without_found, job))
        return false;
    quarry_box box = quarry_mesh_bounds(mesh);
    float longest = glms_vec3_max(quarry_box_size(box));
    if (mesh->triangle_count == 0 || !isnormal(longest))
        return quarry_fail(job, QUARRY_BAD_MESH, "the mesh has no surface to make a statue of");
    work->from_file = glms_mat4_identity();
    reframe(work, quarry_box_centre(box), 1.0 / longest);
    return true;
}

static void tell_orientation(const quarry_orientation *way, const quarry_statue_def *def,
                             quarry_job *job) {
    const char *up = quarry_axis_name(way->up), *front = quarry_axis_name(way->front);
    if (def->up != QUARRY_AXIS_AUTO && def->front != QUARRY_AXIS_AUTO)
        quarry_note(job, "up is %s and front is %s, as given", up, front);
    else if (way->evidence)
        quarry_note(job, "up is %s and front is %s, judging by %s (--up and --front overrule this)",
                    up, front, way->evidence);
    else
        quarry_note(job,
                    "up is taken to be %s and front %s, as the shape gives no hint (--up and "
                    "--front overrule this)",
                    up, front);
    if (way->is_close)
        quarry_note(job,
                    "that was a close call: if the statue stands wrong, try --up %s --front %s",
                    quarry_axis_name(way->other_up), quarry_axis_name(way->other_front));
}

static bool stand_upright(making *work, quarry_job *job) {
    quarry_orientation way = {.up = work->def->up, .front = work->def->front};
    if (!quarry_progress(job, "Standing the figure up", 0.0f) ||
        !quarry_orient(&way, work->mesh, work->hints, job))
        return false;
    tell_orientation(&way, work->def, job);
    work->figure->up = way.up;
    work->figure->front = way.front;

    mat4s turn = quarry_orientation_matrix(&way);
    for (int axis = 0; axis < work->def->rotate.count; axis++) {
        float angle = glm_rad(work->def->rotate.values[axis]);
        if (angle != 0.0f)
            turn = glms_mat4_mul(glms_rotate_make(angle, quarry_axis_vector(axis)), turn);
    }
    quarry_mesh_transform(work->mesh, turn);
    work->from_file = glms_mat4_mul(turn, work->from_file);
    return quarry_progress(job, "Standing the figure up", 1.0f);
}

static bool make_solid(making *work, quarry_job *job) {
    quarry_mesh *mesh = work->mesh;
    float floor = quarry_mesh_bounds(mesh).min.y;
    if (!work->def->no_clean && !quarry_clean_figure(mesh, job))
        return false;
    /* A patch under an open bust may bulge, and the statue must not stand on that. */
    for (size_t i = 0; i < mesh->vertex_count; i++)
        mesh->positions[i].y = glm_max(mesh->positions[i].y, floor);
    quarry_mesh_strip(mesh);
    if (!quarry_progress(job, NULL, 0.0f) || !quarry_mesh_weld(mesh, job))
        return false;
    return mesh->triangle_count > 0 ||
           quarry_fail(job, QUARRY_BAD_MESH, "the mesh has no surface to make a statue of");
}

/* The masks and the camera both grow with the statue's width over its height. */
static bool check_height(const quarry_mesh *mesh, bool is_cut, quarry_job *job) {
    vec3s size = quarry_box_size(quarry_mesh_bounds(mesh));
    if (mesh->triangle_count > 0 && glms_vec3_max(size) < WIDEST * size.y)
        return true;
    return quarry_fail(job, QUARRY_BAD_MESH,
                       "the statue would be over %d times as wide as it is tall; give %s", WIDEST,
                       is_cut ? "a smaller --cut" : "another --up");
}

static bool choose_cut(making *work, quarry_job *job) {
    float fraction;
    if (!quarry_parse_cut(&fraction, work->def->cut, job))
        return false;
    quarry_box box = quarry_mesh_bounds(work->mesh);
    if (isnan(fraction) && work->anatomy.body == QUARRY_BODY_STANDING) {
        fraction = (work->anatomy.hips - box.min.y) / quarry_box_size(box).y;
        quarry_note(job,
                    "a whole figure, so cut at the hips, %.2f of its height (--cut overrules this)",
                    fraction);
    }
    work->figure->is_cut = fraction > 0.0f;
    work->figure->cut = work->figure->is_cut ? fraction : 0.0f;
    work->cut_height = box.min.y + work->figure->cut * quarry_box_size(box).y;
    return !job->explain ||
           quarry_explain_pose(work->figure, &work->anatomy, work->cut_height, job);
}

/* Subdivides before the true cut, whose slivers would ripple the surface. */
static bool smooth_and_cut(making *work, quarry_job *job) {
    bool is_cut = work->figure->is_cut;
    float crease = work->anatomy.has_head ? BUST_CREASE : OBJECT_CREASE;
    if (work->anatomy.body == QUARRY_BODY_STANDING && is_cut)
        crease = BODY_CREASE;
    if (is_cut && !quarry_mesh_cut(work->mesh, work->cut_height - CUT_MARGIN, job))
        return false;
    if (!work->def->hollow_eyes && !quarry_fill_eye_sockets(work->mesh, &work->anatomy, job))
        return false;
    if (!quarry_progress(job, NULL, 0.0f) ||
        !quarry_smooth_if_coarse(work->mesh, work->fewest, glm_rad(crease), job) ||
        !quarry_progress(job, NULL, 0.0f))
        return false;
    if (is_cut && !quarry_trim(work->mesh, work->cut_height, job))
        return false;
    return check_height(work->mesh, is_cut, job);
}

static void normalise(making *work) {
    quarry_box box = quarry_mesh_bounds(work->mesh);
    vec3s origin = quarry_box_centre(box);
    origin.y = box.min.y;
    double scale = 1.0 / ((double)box.max.y - box.min.y);
    reframe(work, origin, scale);
    quarry_anatomy_reframe(&work->anatomy, origin, (float)scale);
}

static bool fair_regions(making *work, quarry_job *job) {
    const quarry_text_list *texts = &work->def->fair;
    if (texts->count == 0)
        return true;
    quarry_anatomy settled = work->anatomy;
    quarry_fair_region regions[QUARRY_COUNT(texts->items)];
    bool ok = quarry_anatomy_settle(&settled, work->mesh, work->def, job);
    for (int i = 0; ok && i < texts->count; i++)
        ok = quarry_parse_statue_region(&regions[i], texts->items[i], &settled.landmarks, job);
    return ok && quarry_fair(work->mesh, regions, (size_t)texts->count, NULL, job);
}

static bool find_anatomy(making *work, quarry_job *job) {
    quarry_skeleton posed = work->hints->skeleton;
    for (int joint = 0; joint < QUARRY_JOINT_COUNT; joint++)
        posed.joints[joint] = glms_mat4_mulv3(work->from_file, posed.joints[joint], 1.0f);
    return quarry_find_anatomy(&work->anatomy, work->mesh, &posed, job);
}

static bool shape(making *work, quarry_job *job) {
    if (!quarry_progress(job, "Shaping the figure", 0.0f) || !find_anatomy(work, job) ||
        !choose_cut(work, job) || !smooth_and_cut(work, job) ||
        !quarry_progress(job, "Shaping the figure", 1.0f))
        return false;
    normalise(work);
    if (!fair_regions(work, job) || !quarry_fit_budget(work->mesh, work->most, job))
        return false;
    /* Both steps may have moved the outermost vertices a little. */
    normalise(work);
    if (!quarry_anatomy_settle(&work->anatomy, work->mesh, work->def, job))
        return false;
    work->figure->landmarks = work->anatomy.landmarks;
    work->figure->eyes = work->anatomy.eyes;
    work->figure->span = work->anatomy.span;
    work->figure->chest_angle = quarry_heading(work->anatomy.chest_facing);
    work->figure->face_angle = quarry_heading(work->anatomy.facing);
    return true;
}

static bool bake_light(quarry_figure *figure, quarry_ray_counts rays, quarry_job *job) {
    figure->shade = quarry_alloc(figure->mesh.vertex_count, sizeof *figure->shade, job);
    return figure->shade && quarry_bake_light(figure->shade, &figure->mesh, rays, job) &&
           quarry_sharpen_normals(&figure->mesh, figure->landmarks.chin.y, job);
}

static void warn_of_no_neck(const quarry_figure *figure, quarry_job *job) {
    quarry_warn(job,
                "found no neck, so the figure is shown %srigid; if it has one, check --up "
                "and --front or give --chin, and if not, --rigid silences this",
                figure->is_cut ? "" : "whole and ");
}

/* One who turns the figure with --rotate has chosen how it stands. */
static float given_turn(const quarry_statue_def *def) {
    return isnan(def->turn) && def->rotate.values[1] != 0.0f ? 0.0f : glm_rad(def->turn);
}

static bool rig(making *work, quarry_job *job) {
    quarry_figure *figure = work->figure;
    const quarry_anatomy *anatomy = &work->anatomy;
    const quarry_statue_def *def = work->def;
    /* Landmarks that are given overrule the file's skin too. */
    quarry_skin skin = {&work->hints->skeleton.skin, work->hints->skeleton.head_weights,
                        work->from_file};
    if (def->chin.count || def->collarbones.count)
        skin.head_weights = NULL;
    if (anatomy->has_head &&
        !quarry_bake_head_weight(figure->shade, work->mesh, anatomy, &skin, job))
        return false;

    bool turns = anatomy->has_head && !def->rigid;
    quarry_neck_travel travel = {0};
    if (turns)
        travel = quarry_measure_travel(work->mesh, figure->shade, anatomy);
    else if (!def->rigid)
        warn_of_no_neck(figure, job);
    float turn = given_turn(def);
    if (isnan(turn) && !anatomy->has_head)
        turn = quarry_three_quarter_turn(work->mesh);
    quarry_aim_gaze(&figure->stance, anatomy, travel, turn);
    if (turns && glm_min(travel.left, travel.right) < TIED_DOWN * QUARRY_GAZE_YAW)
        quarry_note(
            job, "a hand, hair or a beard ties the head down, so it turns only %.0f degrees in all",
            glm_deg(figure->stance.yaw.z - figure->stance.yaw.x));
    /* The weights tell the crown from a raised arm, even on a head that keeps still. */
    quarry_frame_figure(figure, anatomy);
    for (size_t i = 0; !turns && i < work->mesh->vertex_count; i++)
        figure->shade[i].b = 0;
    if (!turns)
        figure->landmarks.neck_radius = 0.0f;
    return quarry_progress(job, NULL, 0.0f);
}

bool quarry_figure_make_as(quarry_figure *figure, quarry_figure_quality quality,
                           const quarry_mesh *source, const quarry_figure_hints *hints,
                           const quarry_statue_def *def, quarry_job *job) {
    static const quarry_figure_hints no_hints = {0};
    bool is_draft = quality == QUARRY_FIGURE_DRAFT;
    *figure = (quarry_figure){0};
    making work = {.def = def, .figure = figure, .mesh = &figure->mesh};
    work.hints = hints ? hints : &no_hints;
    work.fewest = is_draft ? DRAFT_FEWEST : (size_t)def->triangles;
    work.most = is_draft ? SIZE_MAX : (size_t)def->triangles;
    bool ok = quarry_figure_check(def, job) && take_shape(&work, source, job) &&
              stand_upright(&work, job) && make_solid(&work, job) && shape(&work, job) &&
              bake_light(figure, is_draft ? DRAFT_RAYS : FINAL_RAYS, job);
    if (ok && !is_draft)
        ok = rig(&work, job) && (!job->explain || quarry_explain_figure(figure, job));
    if (!ok)
        quarry_figure_release(figure);
    return ok;
}

bool quarry_figure_make(quarry_figure *figure, const quarry_mesh *source,
                        const quarry_statue_def *def, quarry_job *job) {
    return quarry_figure_make_as(figure, QUARRY_FIGURE_FINAL, source, NULL, def, job);
}

void quarry_figure_release(quarry_figure *figure) {
    quarry_mesh_release(&figure->mesh);
    quarry_free(figure->shade);
    *figure = (quarry_figure){0};
}
