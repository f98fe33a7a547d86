/* Sorts the scene's triangles into the atlases. */
#include "export/atlas.h"

#include "export/seams.h"
#include "geometry/mesh/edit.h"
#include "geometry/mesh/weld.h"

typedef enum {
    OWN,           /* skin, and the walls of wounds */
    SHARED_OPEN,   /* between two pieces, of which one has left at a damage of 0 */
    SHARED_CLOSED, /* between two that have not */
} triangle_kind;

/* All of the scene's meshes as one. */
typedef struct {
    quarry_mesh mesh;
    quarry_atlas_vertex *vertices;
    quarry_piece_pose *poses; /* at a damage of 0 */
    size_t piece_count;
} whole_statue;

/* A gap this wide is open, as in body.glsl. */
#define OPEN_GAP 1.0f
/* Half a texel of the default maps. */
#define SEAM_TOLERANCE 0.0004f
/* Of the sky, for a wall that has no occlusion baked because it is hidden at rest. */
#define WALL_OCCLUSION 0.85f

static bool are_in_place(const whole_statue *whole, const uint16_t pieces[2]) {
    return whole->poses[pieces[0]].loose + whole->poses[pieces[1]].loose == 0.0f;
}

static quarry_atlas_vertex describe(const whole_statue *whole, const quarry_scene_mesh *mesh,
                                    size_t number, bool is_wall) {
    quarry_atlas_vertex vertex = {mesh->shade[number], {0, QUARRY_NO_PIECE}, is_wall,
                                  .distance = 1.0f,    .half_width = -1.0f,  .gap = OPEN_GAP};
    if (!mesh->pieces)
        return vertex;
    quarry_piece_vertex stored = mesh->pieces[number];
    size_t rows = whole->piece_count ? whole->piece_count : 1;
    vertex.pieces[0] = stored.own < rows ? stored.own : 0;
    vertex.pieces[1] = stored.other < rows ? stored.other : QUARRY_NO_PIECE;
    vertex.distance =
        quarry_piece_length(stored.distance, is_wall ? QUARRY_CORE_STEP : QUARRY_DISTANCE_STEP);
    vertex.half_width = quarry_piece_length(stored.width, QUARRY_WIDTH_STEP);
    if (!is_wall && vertex.pieces[1] != QUARRY_NO_PIECE && are_in_place(whole, vertex.pieces))
        vertex.gap = 0.0f;
    if (is_wall && (vertex.shade.r == 0 || vertex.pieces[1] != QUARRY_NO_PIECE))
        vertex.shade.r = quarry_to_byte(WALL_OCCLUSION);
    return vertex;
}

/* A wall must turn exactly as the skin that it meets, or it would poke through. */
static bool share_head_weights(whole_statue *whole, quarry_job *job) {
    size_t count = whole->mesh.vertex_count;
    uint32_t *first = quarry_alloc(count, sizeof *first, job);
    bool ok = first && quarry_weld_map(first, whole->mesh.positions, count, job);
    for (size_t i = 0; ok && i < count; i++)
        whole->vertices[i].shade.b = whole->vertices[first[i]].shade.b;
    quarry_free(first);
    return ok;
}

static bool join_meshes(whole_statue *whole, const quarry_scene *scene, quarry_job *job) {
    size_t capacity = 0;
    for (size_t i = 0; i < scene->mesh_count && (i == 0 || scene->meshes[i].pieces); i++) {
        const quarry_scene_mesh *from = &scene->meshes[i];
        const quarry_mesh part = {from->vertex_count, from->positions, from->normals,
                                  .triangle_count = from->triangle_count, from->indices};
        size_t start = whole->mesh.vertex_count;
        if (!(i == 0 ? quarry_mesh_copy : quarry_mesh_append)(&whole->mesh, &part, job) ||
            !quarry_reserve(&whole->vertices, &capacity, whole->mesh.vertex_count,
                            sizeof *whole->vertices, job))
            return false;
        for (size_t k = 0; k < from->vertex_count; k++) {
            vec3s *normal = &whole->mesh.normals[start + k];
            *normal = glms_vec3_norm2(*normal) > 0.25f ? glms_vec3_normalize(*normal) : GLMS_YUP;
            whole->vertices[start + k] = describe(whole, from, k, i > 0);
        }
    }
    return share_head_weights(whole, job);
}

static triangle_kind kind_of(const whole_statue *whole, size_t triangle) {
    const quarry_atlas_vertex *vertex = &whole->vertices[whole->mesh.indices[3 * triangle]];
    if (!vertex->is_wall || vertex->pieces[1] == QUARRY_NO_PIECE)
        return OWN;
    return are_in_place(whole, vertex->pieces) ? SHARED_CLOSED : SHARED_OPEN;
}

/* By the scene file's grid, or by thinning. */
static bool is_collapsed(const quarry_mesh *mesh, size_t triangle) {
    for (int i = 0; i < 3; i++)
        if (glms_vec3_eqv(quarry_mesh_corner(mesh, triangle, i),
                          quarry_mesh_corner(mesh, triangle, (i + 1) % 3)))
            return true;
    return false;
}

/* `places` holds one more than each vertex's number in the atlas, or 0. */
static void take_triangles(quarry_statue_atlas *atlas, const whole_statue *whole,
                           triangle_kind kind, uint32_t *places) {
    quarry_mesh *mesh = &atlas->mesh;
    for (size_t triangle = 0; triangle < whole->mesh.triangle_count; triangle++) {
        if (kind_of(whole, triangle) != kind || is_collapsed(&whole->mesh, triangle))
            continue;
        for (int corner = 0; corner < 3; corner++) {
            uint32_t vertex = whole->mesh.indices[3 * triangle + corner];
            if (places[vertex] == 0) {
                mesh->positions[mesh->vertex_count] = whole->mesh.positions[vertex];
                mesh->normals[mesh->vertex_count] = whole->mesh.normals[vertex];
                atlas->vertices[mesh->vertex_count] = whole->vertices[vertex];
                places[vertex] = (uint32_t)++mesh->vertex_count;
            }
            mesh->indices[3 * mesh->triangle_count + corner] = places[vertex] - 1;
        }
        mesh->triangle_count++;
    }
}

static bool fill_atlas(quarry_statue_atlas *atlas, const whole_statue *whole,
                       quarry_atlas_side side, quarry_job *job) {
    size_t count = whole->mesh.vertex_count;
    uint32_t *places = quarry_alloc(count, sizeof *places, job);
    bool ok = places && quarry_mesh_create(&atlas->mesh, count, whole->mesh.triangle_count, job) &&
              (atlas->mesh.normals = quarry_alloc(count, sizeof(vec3s), job)) &&
              (atlas->vertices = quarry_alloc(count, sizeof *atlas->vertices, job));
    if (ok) {
        atlas->mesh.vertex_count = atlas->mesh.triangle_count = 0;
        if (side == QUARRY_ATLAS_OUTSIDE)
            take_triangles(atlas, whole, OWN, places);
        atlas->first_shared = atlas->mesh.triangle_count;
        /* Without pieces, no wall ever opens. */
        if (whole->piece_count > 0)
            take_triangles(atlas, whole, side == QUARRY_ATLAS_OUTSIDE ? SHARED_OPEN : SHARED_CLOSED,
                           places);
    }
    quarry_free(places);
    return ok;
}

bool quarry_gather_atlases(quarry_statue_atlas atlases[QUARRY_ATLASES], const quarry_scene *scene,
                           const quarry_statue_pieces *pieces, quarry_job *job) {
    whole_statue whole = {.piece_count = pieces->count};
    whole.poses = quarry_alloc(pieces->count + 1, sizeof *whole.poses, job);
    for (size_t i = 0; whole.poses && i < pieces->count; i++)
        whole.poses[i] = quarry_piece_on_path(pieces, i, 0.0f);
    bool ok = whole.poses && join_meshes(&whole, scene, job) &&
              quarry_thin_seams(&whole.mesh, SEAM_TOLERANCE, job);
    for (int side = 0; ok && side < QUARRY_ATLASES; side++)
        ok = fill_atlas(&atlases[side], &whole, side, job);
    quarry_mesh_release(&whole.mesh);
    quarry_free(whole.vertices);
    quarry_free(whole.poses);
    return ok;
}

void quarry_statue_atlas_release(quarry_statue_atlas *atlas) {
    quarry_mesh_release(&atlas->mesh);
    quarry_free(atlas->vertices);
    quarry_free(atlas->texel_sizes);
    for (int i = 0; i < QUARRY_BAKED_MAPS; i++)
        quarry_image_free(&atlas->maps[i]);
    *atlas = (quarry_statue_atlas){0};
}
