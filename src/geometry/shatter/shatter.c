#include "geometry/shatter/shatter.h"

#include "base/memory.h"
#include "base/random.h"
#include "geometry/mesh/measure.h"
#include "geometry/mesh/sets.h"

#include <string.h>

#define MEMBER(name) offsetof(quarry_shatter_def, name)

const quarry_option quarry_shatter_options[] = {
    {"pieces", QUARRY_OPTION_INTEGER, MEMBER(pieces), "30", 2, QUARRY_MOST_PIECES,
     .value_name = "N", .help = "How many pieces to make."},
    {"seed", QUARRY_OPTION_SEED, MEMBER(seed), "1", .value_name = "N",
     .help = "The same seed gives the same pieces."},
    {"impact", QUARRY_OPTION_NUMBERS, MEMBER(impact), .count = 3, .value_name = "X,Y,Z",
     .help = "Where it is struck, in the mesh's coordinates. Pieces are smallest there."},
    {"roughness", QUARRY_OPTION_NUMBER, MEMBER(roughness), "0.5", 0, 1, .value_name = "AMOUNT",
     .help = "How uneven the broken faces are. 0 makes them flat, with far fewer triangles."},
    {"engine", QUARRY_OPTION_CHOICE, MEMBER(engine), "gltf",
     .choices = "gltf|godot|unity|unreal|unitygltf", .value_name = "NAME",
     .help = "How a GLB names and arranges the colliders."},
    {0},
};

enum {
    ATTEMPTS = 6,
    MOST_SITES_A_PIECE = 8,
    COLOR_SAMPLES = 4096,
};

/* A mean piece is at least this share of the largest coordinate wide: some 2,000 float steps. */
static const double LEAST_WIDTH = 2e-4;

static bool fail_too_many(const quarry_shatter_def *def, size_t possible, quarry_job *job) {
    if (possible < 2)
        return quarry_fail_with(job, QUARRY_BAD_MESH,
                                "the mesh has too little volume to break, for its size and its "
                                "distance from the origin");
    return quarry_fail(
        job, QUARRY_BAD_MESH,
        "the mesh gives about %zu pieces that are not slivers, not %d; lower --pieces", possible,
        def->pieces);
}

static bool cut(quarry_fracture *fracture, const quarry_mesh *solid, const quarry_shatter_def *def,
                size_t site_count, size_t most_pieces, quarry_job *job) {
    quarry_fracture_release(fracture);
    vec3s *sites = quarry_alloc(site_count, sizeof *sites, job);
    vec3s impact = quarry_vec3(def->impact.values[0], def->impact.values[1], def->impact.values[2]);
    quarry_fracture_def plan = {sites, site_count, .seed = def->seed, .roughness = def->roughness,
                                .most_pieces = most_pieces};
    bool ok = sites &&
              quarry_fracture_sites(sites, site_count, solid, def->impact.count ? &impact : NULL,
                                    def->seed, job) &&
              quarry_fracture_make(fracture, solid, &plan, job);
    quarry_free(sites);
    return ok;
}

/* Each loose part is a piece at least. So that many small ones do not use up the count, the largest
 * part keeps half of its share. */
static bool count_wanted(size_t *wanted, const quarry_fracture *fracture, int asked,
                         quarry_job *job) {
    size_t count = fracture->piece_count;
    uint32_t *parts = quarry_alloc(count, sizeof *parts, job);
    double *volumes = parts ? quarry_alloc(count, sizeof *volumes, job) : NULL;
    if (volumes) {
        const quarry_lists *lists = &fracture->neighbours;
        quarry_sets_reset(parts, count);
        for (uint32_t piece = 0; piece < count; piece++)
            for (uint32_t i = lists->starts[piece]; i < lists->starts[piece + 1]; i++)
                quarry_sets_join(parts, piece, lists->items[i]);
        size_t part_count = quarry_sets_number(parts, count);
        double total = 0.0, largest = 0.0;
        for (size_t piece = 0; piece < count; piece++) {
            total += fabs(fracture->pieces[piece].volume);
            largest = fmax(largest, volumes[parts[piece]] += fracture->pieces[piece].volume);
        }
        size_t needed = part_count - 1 + (size_t)fmax(1.0, 0.5 * asked * largest / total);
        *wanted = needed > (size_t)asked ? needed : (size_t)asked;
    }
    bool ok = volumes;
    quarry_free(volumes);
    quarry_free(parts);
    return ok;
}

/* Rarely two walls of a piece both join the same two points, and four faces share that edge. */
static bool check_manifold(bool *is_manifold, const quarry_fracture *fracture, quarry_job *job) {
    const quarry_mesh *mesh = &fracture->mesh;
    uint32_t *copies = quarry_alloc(fracture->point_count, sizeof *copies, job), *rings = NULL;
    uint32_t *indices =
        copies ? quarry_alloc(3 * mesh->triangle_count, sizeof *indices, job) : NULL;
    for (size_t number = 0; indices && number < fracture->piece_count; number++) {
        const quarry_piece *piece = &fracture->pieces[number];
        for (uint32_t i = 0; i < piece->vertex_count; i++)
            copies[fracture->points[piece->first_vertex + i]] = piece->first_vertex + i;
        for (size_t i = 0, first = 3 * (size_t)piece->first_triangle; i < 3 * piece->triangle_count;
             i++)
            indices[first + i] = copies[fracture->points[mesh->indices[first + i]]];
    }
    quarry_triangles triangles = {indices, mesh->triangle_count, mesh->vertex_count};
    bool ok = indices && (rings = quarry_edge_rings(triangles, job));
    *is_manifold = true;
    for (uint32_t edge = 0; ok && edge < 3 * mesh->triangle_count; edge++)
        *is_manifold &= quarry_edge_twin(rings, edge) != QUARRY_NO_INDEX;
    quarry_free(rings);
    quarry_free(indices);
    quarry_free(copies);
    return ok;
}

static bool check_room(const quarry_mesh *solid, const quarry_shatter_def *def, quarry_job *job) {
    quarry_box bounds = quarry_mesh_bounds(solid);
    double width = LEAST_WIDTH * fmax(-glms_vec3_min(bounds.min), glms_vec3_max(bounds.max));
    double possible = quarry_mesh_volume(solid) / (width * width * width);
    return possible >= def->pieces ||
           fail_too_many(def, possible > 0.0 ? (size_t)possible : 0, job);
}

bool quarry_break_solid(quarry_pieces *pieces, const quarry_mesh *solid,
                        const quarry_shatter_def *def, quarry_job *job) {
    *pieces = (quarry_pieces){.engine = def->engine};
    quarry_fracture *fracture = &pieces->fracture;
    if (!check_room(solid, def, job) || !quarry_progress(job, "Breaking", 0.0f))
        return false;
    quarry_shatter_def own = *def;
    /* Slivers join their neighbours, so there are more sites than pieces. */
    size_t wanted = (size_t)def->pieces, sites = wanted + wanted / 8 + 1;
    for (int attempt = 0; attempt < ATTEMPTS && sites <= MOST_SITES_A_PIECE * wanted; attempt++) {
        if (!cut(fracture, solid, &own, sites, wanted, job) ||
            (attempt == 0 && !count_wanted(&wanted, fracture, def->pieces, job)))
            return false;
        if (fracture->piece_count < wanted) {
            sites = sites * wanted / fracture->piece_count + sites / 8 + 1;
            continue;
        }
        bool is_manifold;
        if (!check_manifold(&is_manifold, fracture, job))
            return false;
        if (!is_manifold && attempt + 1 < ATTEMPTS) {
            own.seed = quarry_hash(own.seed + 1);
            continue;
        }
        if (fracture->piece_count > (size_t)def->pieces)
            quarry_note(job, "Made %zu pieces, since parts that do not touch are never one piece.",
                        fracture->piece_count);
        return true;
    }
    return fracture->piece_count >= (size_t)def->pieces ||
           fail_too_many(def, fracture->piece_count, job);
}

static vec3s tinted(vec3s color, quarry_rgba srgb) {
    /* Squaring is near enough to sRGB's curve, and the same with every C library. */
    vec3s tint = glms_vec3_divs(quarry_vec3(srgb.r, srgb.g, srgb.b), 255.0f);
    return glms_vec3_mul(color, glms_vec3_mul(tint, tint));
}

static vec3s color_at(const quarry_mesh *mesh, size_t triangle) {
    const uint32_t *corners = mesh->indices + 3 * triangle;
    vec3s color = glms_vec3_one();
    if (mesh->colors)
        color = tinted(color, mesh->colors[corners[0]]);
    if (mesh->material_count == 0)
        return color;
    const quarry_material *material =
        &mesh->materials[mesh->triangle_materials ? mesh->triangle_materials[triangle] : 0];
    color = glms_vec3_mul(color, glms_vec3(material->color));
    uint32_t map = material->maps[QUARRY_MAP_COLOR];
    if (map == QUARRY_NO_INDEX || !mesh->uvs || !mesh->textures[map].image.pixels)
        return color;
    const quarry_image *image = &mesh->textures[map].image;
    int texel[2];
    for (int axis = 0; axis < 2; axis++) {
        double sum = 0.0;
        for (int i = 0; i < 3; i++)
            sum += mesh->uvs[corners[i]].raw[axis] / 3.0;
        int side = axis ? image->height : image->width;
        texel[axis] = isfinite(sum) ? quarry_min((int)((sum - floor(sum)) * side), side - 1) : 0;
    }
    return tinted(color, image->pixels[(size_t)texel[1] * image->width + texel[0]]);
}

static vec4s mean_color(const quarry_mesh *mesh) {
    double sums[3] = {0}, total = 0.0;
    for (size_t t = 0; t < mesh->triangle_count; t += mesh->triangle_count / COLOR_SAMPLES | 1) {
        double area =
            quarry_triangle_area(quarry_mesh_corner(mesh, t, 0), quarry_mesh_corner(mesh, t, 1),
                                 quarry_mesh_corner(mesh, t, 2));
        vec3s color = color_at(mesh, t);
        for (int i = 0; i < 3; i++)
            sums[i] += area * color.raw[i];
        total += area;
    }
    vec4s mean = glms_vec4_one();
    for (int i = 0; total > 0.0 && i < 3; i++)
        mean.raw[i] = (float)(sums[i] / total);
    return mean;
}

bool quarry_shatter_solid(quarry_pieces *pieces, const quarry_mesh *solid,
                          const quarry_shatter_def *def, quarry_job *job) {
    quarry_mesh dressed = *solid;
    quarry_material outer = quarry_default_material();
    memcpy(outer.name, "outer", sizeof "outer");
    if (solid->material_count == 0) {
        dressed.materials = &outer;
        dressed.material_count = 1;
        dressed.triangle_materials = NULL;
    }
    if (!quarry_break_solid(pieces, &dressed, def, job))
        return false;
    quarry_mesh *mesh = &pieces->fracture.mesh;
    mesh->materials[mesh->material_count - 1].color = mean_color(solid);
    return quarry_part_pieces(pieces, job);
}

void quarry_pieces_release(quarry_pieces *pieces) {
    for (size_t i = 0; pieces->colliders && i < pieces->fracture.piece_count; i++)
        quarry_mesh_release(&pieces->colliders[i]);
    quarry_free(pieces->colliders);
    quarry_free(pieces->meshes);
    quarry_mesh_release(&pieces->source);
    quarry_fracture_release(&pieces->fracture);
    *pieces = (quarry_pieces){0};
}
