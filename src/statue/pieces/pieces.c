#include "statue/pieces/pieces.h"

#include "statue/pieces/ruin.h"

/* In units, for a waist-up man. */
#define WAVELENGTH 0.15f
#define DETAIL 0.015f
#define ROUGHNESS 0.42f
#define SPLINTER 1.5f /* how much longer pieces are along the wind; round ones read as pebbles */
#define USUAL_AREA 2.2f
#define GRIT 0.009f /* the side of the smallest piece */

enum {
    /* An unbreakable statue is still cut, because its cracks are the edges of pieces. */
    UNBREAKABLE_PIECES = 60,
    OCCLUSION_SAMPLES = 12,
    OCCLUSION_RAYS = 8,
};

static quarry_fracture_def plan_cut(const quarry_survey *survey, vec3s wind, uint32_t seed) {
    /* The cut divides the skin down to its detail, so a figure of much surface gets a coarser one.
     */
    float coarseness = glm_max(survey->size, sqrtf(survey->area / USUAL_AREA));
    return (quarry_fracture_def){
        .site_count = 1,
        .seed = seed,
        .roughness = ROUGHNESS,
        .wavelength = WAVELENGTH * coarseness,
        .detail = DETAIL * coarseness,
        .grain = glms_vec3_scale(wind, sqrtf(1.0f - 1.0f / SPLINTER)),
        .least_volume = powf(GRIT * survey->size, 3.0f),
        .most_pieces = QUARRY_MOST_PIECES,
        .first_waste_group = RUBBLE_GROUP,
    };
}

static bool cut_figure(quarry_ruin *ruin, quarry_job *job) {
    quarry_mesh shaded = ruin->survey->figure->mesh;
    shaded.colors = ruin->survey->figure->shade;
    ruin->cut.sites = ruin->sites.places;
    ruin->cut.site_count = ruin->sites.count;
    ruin->cut.groups = ruin->sites.groups;
    return quarry_fracture_make(&ruin->fracture, &shaded, &ruin->cut, job) &&
           (ruin->fracture.piece_count <= QUARRY_MOST_PIECES ||
            quarry_fail(job, QUARRY_BAD_MESH, "the figure has too many loose parts"));
}

/* Its farthest points in the directions of a cube's faces, edges and corners. */
static void find_hull(ruin_piece *piece, const quarry_piece *cut, const vec3s *positions) {
    for (int k = 0; k < RUIN_HULL_POINTS; k++) {
        int cell = k + (k >= RUIN_HULL_POINTS / 2), x = cell % 3, y = cell / 3 % 3, z = cell / 9;
        vec3s way = quarry_vec3((float)(x - 1), (float)(y - 1), (float)(z - 1));
        float most = -INFINITY;
        for (uint32_t v = cut->first_vertex; v < cut->first_vertex + cut->vertex_count; v++)
            if (glms_vec3_dot(positions[v], way) > most) {
                most = glms_vec3_dot(positions[v], way);
                piece->hull[k] = glms_vec3_sub(positions[v], cut->centre);
            }
        piece->radius = glm_max(piece->radius, glms_vec3_norm(piece->hull[k]));
    }
}

/* A flake's cell may reach through the air into another limb, which is no part of the wound. */
static ruin_role role_of(const quarry_ruin *ruin, const quarry_piece *cut, float radius) {
    ruin_role role = ruin->sites.roles[cut->site];
    if (role != RUIN_FLAKE)
        return role == RUIN_FLOOR ? RUIN_STONE : role;
    float away = glms_vec3_distance(cut->centre, ruin->sites.places[cut->site]);
    return away < radius + 0.015f ? RUIN_FLAKE : RUIN_STONE;
}

static void describe_piece(const quarry_ruin *ruin, uint32_t number) {
    const quarry_mesh *mesh = &ruin->fracture.mesh;
    const quarry_piece *cut = &ruin->fracture.pieces[number];
    ruin_piece *piece = &ruin->pieces[number];
    find_hull(piece, cut, mesh->positions);
    for (uint32_t t = 0; t < cut->skin_triangle_count; t++)
        piece->outward =
            glms_vec3_add(piece->outward, quarry_mesh_area_normal(mesh, cut->first_triangle + t));
    piece->outward = glms_vec3_normalize(glms_vec3_scale(piece->outward, 1e4f));
    piece->role = role_of(ruin, cut, piece->radius);
    piece->head = piece->role == RUIN_FACE && ruin->survey->head_height > 0.0f
                      ? 1.0f
                      : quarry_survey_snap(ruin->survey, cut->centre).head;
    piece->is_gone = piece->role == RUIN_FLAKE;
}

/* Occlusion that comes from within the piece's own reach stays with it. */
static float own_darkness(const quarry_ruin *ruin, uint32_t number) {
    const quarry_piece *cut = &ruin->fracture.pieces[number];
    const quarry_mesh *mesh = &ruin->fracture.mesh;
    float own = 0.3f, all = 1.0f;
    for (uint32_t i = 0; i < OCCLUSION_SAMPLES && cut->skin_vertex_count > 0; i++) {
        uint32_t vertex = cut->first_vertex + i * cut->skin_vertex_count / OCCLUSION_SAMPLES;
        vec3s origin = quarry_along(mesh->positions[vertex], mesh->normals[vertex], 0.001f);
        for (int k = 0; k < OCCLUSION_RAYS; k++) {
            vec3s way =
                quarry_cosine_direction(mesh->normals[vertex], k, OCCLUSION_RAYS, 0.08f * i);
            quarry_hit hit = quarry_rays_hit(ruin->survey->rays, origin, way, 0.6f);
            if (hit.triangle == QUARRY_NO_INDEX)
                continue;
            vec3s place = quarry_along(origin, way, hit.distance);
            own += glms_vec3_distance(place, cut->centre) < 0.7f * ruin->pieces[number].radius;
            all++;
        }
    }
    return ruin->pieces[number].role == RUIN_FACE ? 1.0f : own / all;
}

static void store_thousandths(float *to, const float *from, size_t count) {
    for (size_t i = 0; i < count; i++)
        to[i] = roundf(from[i] / QUARRY_PIECE_UNIT) + 0.0f;
}

static bool store_pieces(const quarry_ruin *ruin, quarry_scene *scene, size_t count,
                         quarry_job *job) {
    const size_t each = sizeof(quarry_stored_piece) / sizeof(float), path = 4 * QUARRY_PATH_POINTS;
    float *list = quarry_scene_add_numbers(scene, QUARRY_PIECES, count * each, job);
    float *paths =
        list ? quarry_scene_add_numbers(scene, QUARRY_PIECE_PATHS, count * path, job) : NULL;
    float *erosion =
        paths ? quarry_scene_add_numbers(scene, QUARRY_PIECE_EROSION, count, job) : NULL;
    for (uint32_t i = 0; erosion && i < ruin->fracture.piece_count; i++) {
        const ruin_piece *piece = &ruin->pieces[i];
        if (piece->is_gone)
            continue;
        quarry_stored_piece stored = {
            ruin->fracture.pieces[i].centre, piece->radius, piece->axis, piece->head,
            own_darkness(ruin, i),           piece->leaves};
        store_thousandths(list + piece->number * each, (const float *)&stored, each);
        store_thousandths(paths + piece->number * path, (const float *)piece->path, path);
        store_thousandths(erosion + piece->number, &piece->erosion, 1);
    }
    return erosion != NULL;
}

bool quarry_add_pieces(quarry_scene *scene, const quarry_survey *survey,
                       const quarry_layout *layout, const quarry_statue_def *def, quarry_job *job) {
    quarry_ruin ruin = {.survey = survey,
                        .layout = layout,
                        .def = def,
                        .cut = plan_cut(survey, layout->wind, def->seed)};
    bool ok = quarry_ruin_place_sites(&ruin, def->pieces ? def->pieces : UNBREAKABLE_PIECES, job) &&
              quarry_progress(job, NULL, 0.0f) && cut_figure(&ruin, job) &&
              quarry_progress(job, NULL, 0.0f) &&
              (ruin.pieces = quarry_alloc(ruin.fracture.piece_count, sizeof(ruin_piece), job));
    uint32_t count = 0;
    if (ok) {
#pragma omp parallel for schedule(dynamic) num_threads(quarry_threads(job))
        for (uint32_t i = 0; i < ruin.fracture.piece_count; i++)
            describe_piece(&ruin, i);
        quarry_ruin_hang_flakes(&ruin);
        for (size_t i = 0; i < ruin.fracture.piece_count; i++)
            ruin.pieces[i].number = ruin.pieces[i].is_gone ? QUARRY_NO_PIECE
                                    : def->pieces > 0      ? count++
                                                           : 0;
    }
    ok = ok && quarry_ruin_plan_paths(&ruin, job) && quarry_ruin_open_cracks(&ruin, job) &&
         quarry_progress(job, NULL, 0.0f) && quarry_ruin_add_meshes(&ruin, scene, job) &&
         (count == 0 || store_pieces(&ruin, scene, count, job));

    quarry_free(ruin.sites.places);
    quarry_free(ruin.sites.groups);
    quarry_free(ruin.sites.roles);
    quarry_fracture_release(&ruin.fracture);
    quarry_free(ruin.pieces);
    quarry_free(ruin.cracks);
    return ok;
}
