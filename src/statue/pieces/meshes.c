/* The scene's meshes: the skin, the walls that show at rest, and those that are hidden. */
#include "statue/pieces/ruin.h"

#include "base/noise.h"
#include "geometry/fracture/table.h"
#include "geometry/mesh/edit.h"
#include "geometry/mesh/normals.h"

/* In units, for a waist-up man. */
#define CRUST 0.036f      /* of stone over the core */
#define CORE_SWELL 0.04f  /* how far from a wound the core starts to rise to its floor */
#define CORE_RANGE 0.012f /* only the distances near the core's edge are kept */
#define SKY_REACH 0.3f

enum {
    SKY_RAYS = 24
};

typedef enum {
    SKIN,
    OPEN_WALLS,
    HIDDEN_WALLS,
} layer;

typedef struct {
    const quarry_ruin *ruin;
    uint32_t *sources; /* the fracture's vertex for each of the layer's */
    uint32_t *owners;
    uint32_t *indices;
    size_t vertex_count, corner_count;
    quarry_table welded;
} gathering;

static uint16_t in_steps(float length, float step) {
    return (uint16_t)lrintf(glm_clamp(length / step + QUARRY_LENGTH_ZERO, 0.0f, UINT8_MAX));
}

static bool is_open(const quarry_ruin *ruin, uint32_t piece, uint32_t other) {
    return ruin->pieces[piece].role == RUIN_FLAKE || ruin->pieces[other].role == RUIN_FLAKE;
}

/* A wall is stored for the piece that holds on longer. */
static bool keeps_wall(const quarry_ruin *ruin, uint32_t piece, uint32_t other, layer kind) {
    int ranks[2];
    for (int k = 0; k < 2; k++) {
        const ruin_piece *one = &ruin->pieces[k ? other : piece];
        ranks[k] = one->is_gone + (one->role == RUIN_FLAKE);
    }
    return is_open(ruin, piece, other) == (kind == OPEN_WALLS) &&
           (ranks[0] != ranks[1] ? ranks[0] < ranks[1] : piece < other);
}

static bool gather(gathering *layer_of, layer kind, quarry_job *job) {
    const quarry_ruin *ruin = layer_of->ruin;
    const quarry_fracture *fracture = &ruin->fracture;
    for (uint32_t i = 0; i < fracture->piece_count; i++) {
        const quarry_piece *piece = &fracture->pieces[i];
        size_t first = piece->first_triangle + (kind == SKIN ? 0 : piece->skin_triangle_count);
        size_t end = piece->first_triangle +
                     (kind == SKIN ? piece->skin_triangle_count : piece->triangle_count);
        for (size_t h = 3 * first; h < 3 * end && !ruin->pieces[i].is_gone; h++) {
            uint32_t source = fracture->mesh.indices[h], other = fracture->across[source];
            if (kind != SKIN && !keeps_wall(ruin, i, other, kind))
                continue;
            /* All of a wound is one wall. */
            if (kind != SKIN && ruin->pieces[other].is_gone)
                other = QUARRY_NO_INDEX;
            uint32_t vertex = (uint32_t)layer_of->vertex_count;
            if (!quarry_table_add(&layer_of->welded,
                                  (quarry_key){{fracture->points[source], i, other}}, &vertex, job))
                return false;
            layer_of->vertex_count += vertex == layer_of->vertex_count;
            layer_of->sources[vertex] = source;
            layer_of->owners[vertex] = i;
            layer_of->indices[layer_of->corner_count++] = vertex;
        }
    }
    return true;
}

static void fill_skin(quarry_scene_mesh *mesh, const gathering *from) {
    const quarry_ruin *ruin = from->ruin;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        uint32_t source = from->sources[i];
        mesh->normals[i] = ruin->fracture.mesh.normals[source];
        mesh->shade[i] = ruin->fracture.mesh.colors[source];
        /* Bits that no eye would miss, and that would not pack. */
        mesh->shade[i].r |= 1;
        mesh->shade[i].g |= 7;
        ruin_crack crack = ruin->cracks[source];
        mesh->pieces[i] = (quarry_piece_vertex){
            ruin->pieces[from->owners[i]].number,
            ruin->pieces[crack.beyond].number,
            in_steps(crack.distance, QUARRY_DISTANCE_STEP),
            in_steps(crack.half_width, QUARRY_WIDTH_STEP),
        };
    }
}

/* The core fills the figure under an uneven crust, and rises to the floor of each wound. */
static float into_core(const quarry_ruin *ruin, vec3s place, float depth,
                       quarry_wounding wounding) {
    float size = ruin->survey->size;
    float bare = glm_smoothstep(0.3f * wounding.depth, wounding.depth, wounding.spalled);
    /* An even rim round a break would be the shell of something hollow. */
    float swell = noise_smooth(scale3(make3(place.x, place.y, place.z), 12.0f / size), 2);
    float in_wound = wounding.crust * (1.0f - 0.85f * bare) *
                     (wounding.is_break ? glm_clamp(1.15f + 1.5f * swell, 0.2f, 2.3f) : 1.0f);
    float crust =
        glm_lerp(CRUST * size, in_wound, glm_smoothstep(-CORE_SWELL * size, 0.0f, wounding.inside));
    float uneven = noise_faceted(scale3(make3(place.x, place.y, place.z), 14.0f), ruin->def->seed);
    return depth - crust * (1.0f + 0.3f * uneven);
}

/* Of the vertices from `first` that are done between two chances to cancel. */
static size_t batch_end(const quarry_scene_mesh *mesh, size_t first) {
    const size_t batch = 4096;
    return mesh->vertex_count - first > batch ? first + batch : mesh->vertex_count;
}

static bool fill_wall_batch(quarry_scene_mesh *mesh, size_t first, const gathering *from,
                            quarry_job *job) {
    const quarry_ruin *ruin = from->ruin;
    size_t end = batch_end(mesh, first);
#pragma omp parallel for schedule(dynamic, 64) num_threads(quarry_threads(job))
    for (size_t i = first; i < end; i++) {
        vec3s place = mesh->positions[i];
        quarry_spot skin = quarry_survey_snap(ruin->survey, place);
        float depth = glms_vec3_distance(skin.place, place);
        /* Depth is kept in coarse steps, which take less room. */
        mesh->shade[i] =
            (quarry_rgba){0, quarry_to_byte(roundf(depth / QUARRY_THICKEST * 25.0f) / 25.0f),
                          quarry_to_byte(skin.head), 128};
        uint32_t other = ruin->fracture.across[from->sources[i]];
        quarry_wounding wounding =
            quarry_layout_wounding(ruin->layout, ruin->survey, skin.place, skin.normal);
        float core = into_core(ruin, place, depth, wounding);
        /* A wound's floor mirrors as one calm face. Lit by its own facets, it would be a scab. */
        if (ruin->pieces[other].role == RUIN_FLAKE &&
            ruin->pieces[from->owners[i]].role != RUIN_FLAKE)
            mesh->normals[i] = glms_vec3_normalize(quarry_along(
                mesh->normals[i], quarry_layout_core_normal(ruin->layout, place, skin.normal),
                40.0f * glm_pow2(glm_smoothstep(-0.008f, 0.0f, core))));
        mesh->pieces[i] = (quarry_piece_vertex){
            ruin->pieces[from->owners[i]].number,
            ruin->pieces[other].number,
            in_steps(glm_clamp(core, -CORE_RANGE, CORE_RANGE), QUARRY_CORE_STEP),
            QUARRY_LENGTH_ZERO,
        };
    }
    return quarry_progress(job, NULL, 0.0f);
}

static bool fill_walls(quarry_scene_mesh *mesh, const gathering *from, quarry_job *job) {
    quarry_vertex_normals(
        mesh->normals, mesh->positions,
        (quarry_triangles){mesh->indices, mesh->triangle_count, mesh->vertex_count});
    bool ok = true;
    for (size_t first = 0; ok && first < mesh->vertex_count; first = batch_end(mesh, first))
        ok = fill_wall_batch(mesh, first, from, job);
    return ok;
}

/* Occlusion in the wounds, by the skin and by the wound's own walls. */
static bool shade_wounds(quarry_scene *scene, quarry_job *job) {
    const quarry_scene_mesh *skin = &scene->meshes[0], *walls = &scene->meshes[1];
    quarry_mesh both = {0};
    const quarry_mesh parts[2] = {
        {skin->vertex_count, skin->positions, .triangle_count = skin->triangle_count,
         skin->indices},
        {walls->vertex_count, walls->positions, .triangle_count = walls->triangle_count,
         walls->indices},
    };
    quarry_rays *rays = NULL;
    if (quarry_mesh_copy(&both, &parts[0], job) && quarry_mesh_append(&both, &parts[1], job))
        rays = quarry_rays_create(&both, job);
    quarry_mesh_release(&both);
    if (!rays)
        return false;
    bool ok = true;
    for (size_t first = 0; ok && first < walls->vertex_count; first = batch_end(walls, first)) {
        size_t end = batch_end(walls, first);
#pragma omp parallel for schedule(dynamic, 64) num_threads(quarry_threads(job))
        for (size_t i = first; i < end; i++) {
            vec3s origin = quarry_along(walls->positions[i], walls->normals[i], 0.0015f);
            int open = 0;
            for (int k = 0; k < SKY_RAYS; k++) {
                vec3s way = quarry_cosine_direction(walls->normals[i], k, SKY_RAYS, 0.0f);
                /* The skin of a hanging flake is still in its place here, and is met from behind.
                 */
                quarry_hit hit = quarry_rays_hit(rays, origin, way, SKY_REACH);
                open += hit.triangle == QUARRY_NO_INDEX || hit.back;
            }
            walls->shade[i].r = quarry_to_byte(0.5f + 0.5f * (float)open / SKY_RAYS);
        }
        ok = quarry_progress(job, NULL, 0.0f);
    }
    quarry_rays_free(rays);
    return ok;
}

static bool add_layer(quarry_scene *scene, gathering *from, layer kind, quarry_job *job) {
    from->vertex_count = from->corner_count = 0;
    bool ok = gather(from, kind, job) && quarry_progress(job, NULL, 0.0f);
    quarry_table_release(&from->welded);
    if (!ok || from->corner_count == 0)
        return ok;
    quarry_scene_mesh *mesh =
        quarry_scene_add_mesh(scene, from->vertex_count, from->corner_count / 3, job);
    if (!mesh || !quarry_scene_mesh_add_pieces(mesh, job))
        return false;
    memcpy(mesh->indices, from->indices, from->corner_count * sizeof *mesh->indices);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        mesh->positions[i] = from->ruin->fracture.mesh.positions[from->sources[i]];
    mesh->is_late = kind == HIDDEN_WALLS && from->ruin->def->damage == 0.0f;
    if (kind == SKIN)
        fill_skin(mesh, from);
    else if (!fill_walls(mesh, from, job))
        return false;
    return kind != OPEN_WALLS || shade_wounds(scene, job);
}

bool quarry_ruin_add_meshes(const quarry_ruin *ruin, quarry_scene *scene, quarry_job *job) {
    const quarry_mesh *mesh = &ruin->fracture.mesh;
    quarry_scratch scratch = {0};
    gathering from = {.ruin = ruin};
    bool ok =
        (from.sources =
             quarry_scratch_alloc(&scratch, mesh->vertex_count, sizeof(uint32_t), job)) &&
        (from.owners = quarry_scratch_alloc(&scratch, mesh->vertex_count, sizeof(uint32_t), job)) &&
        (from.indices =
             quarry_scratch_alloc(&scratch, mesh->triangle_count, 3 * sizeof(uint32_t), job)) &&
        add_layer(scene, &from, SKIN, job) &&
        (scene->mesh_count > 0 ||
         quarry_fail(job, QUARRY_BAD_OPTION, "the wounds leave nothing of the figure")) &&
        add_layer(scene, &from, OPEN_WALLS, job) &&
        (ruin->def->pieces == 0 || add_layer(scene, &from, HIDDEN_WALLS, job));
    quarry_scratch_free(&scratch);
    return ok;
}
