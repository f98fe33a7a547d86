#include "jobs/statue/figure_file.h"

#include "base/random.h"
#include "formats/annex/credit.h"
#include "formats/mesh/mesh_file.h"
#include "formats/scene/recipe.h"
#include "geometry/mesh/annex.h"
#include "jobs/statue/statue.h"
#include "statue/figure/select.h"
#include "system/file.h"

enum {
    /* They close the surface in a picture of about 400 pixels. */
    POINT_COUNT = 150000,
    MOST_BYTES = 1 << 28,
};

typedef struct {
    uint64_t key;    /* of the build and of the options that posed the figure */
    uint64_t digest; /* of all that follows the header */
} header;

bool quarry_is_figure_file(const char *path) {
    return quarry_ends_with(path, ".figure");
}

static bool find_key(uint64_t *key, const quarry_statue_def *def, quarry_job *job) {
    quarry_statue_def copy = *def;
    char *recipe = quarry_recipe_write(
        (quarry_option_group[]){{quarry_pose_options, &copy}, {quarry_figure_options, &copy}, {0}},
        job);
    if (!recipe)
        return false;
    *key = quarry_digest(sizeof(quarry_figure), QUARRY_VERSION, sizeof QUARRY_VERSION);
    *key = quarry_digest(*key, recipe, strlen(recipe));
    quarry_free(recipe);
    return true;
}

/* Each triangle gets points by its area. */
static bool scatter_points(quarry_bytes *points, const quarry_mesh *mesh, quarry_job *job) {
    double total = 0.0, due = 0.0;
    for (size_t i = 0; i < mesh->triangle_count; i++)
        total += glms_vec3_norm(quarry_mesh_area_normal(mesh, i));
    quarry_random random = quarry_random_start(1, 0);
    for (size_t i = 0; i < mesh->triangle_count && isnormal(total); i++) {
        vec3s normal = quarry_mesh_area_normal(mesh, i);
        due += POINT_COUNT * (glms_vec3_norm(normal) / total);
        for (; due >= 1.0; due--) {
            float across = quarry_random_between(&random, 0.0f, 1.0f);
            float out = sqrtf(quarry_random_between(&random, 0.0f, 1.0f));
            vec3s rim = glms_vec3_lerp(quarry_mesh_corner(mesh, i, 1),
                                       quarry_mesh_corner(mesh, i, 2), across);
            vec3s point[] = {glms_vec3_lerp(quarry_mesh_corner(mesh, i, 0), rim, out),
                             glms_vec3_normalize(normal)};
            if (!quarry_bytes_append(points, point, sizeof point, job))
                return false;
        }
    }
    return true;
}

static bool write_points(const char *figure_path, const quarry_figure_source *source,
                         const quarry_statue_def *def, quarry_job *job) {
    quarry_mesh shape = {0};
    quarry_bytes points = {0};
    quarry_job unheard = quarry_worker_job(job);
    /* Posing selects again, and is the one to say what it leaves out or what is wrong. */
    if (!quarry_select_figure(&shape, &source->mesh, &def->without,
                              source->selection.hints.without_found, &unheard))
        return true;
    char *path = quarry_path_with_ending(figure_path, ".points", job);
    bool ok = path && scatter_points(&points, &shape, job) &&
              quarry_file_write(path, points.data, points.size, job);
    quarry_free(path);
    quarry_bytes_free(&points);
    quarry_mesh_release(&shape);
    return ok;
}

static bool write_figure(const char *path, const quarry_figure *figure, const char *credit,
                         const quarry_statue_def *def, quarry_job *job) {
    const quarry_mesh *mesh = &figure->mesh;
    size_t count = mesh->vertex_count;
    quarry_figure plain = *figure;
    plain.mesh = (quarry_mesh){.vertex_count = count, .triangle_count = mesh->triangle_count};
    plain.shade = NULL;
    header head;
    quarry_bytes file = {0};
    bool ok = find_key(&head.key, def, job) && quarry_bytes_extend(&file, sizeof head, job) &&
              quarry_bytes_append(&file, &plain, sizeof plain, job) &&
              quarry_bytes_append(&file, mesh->positions, count * sizeof(vec3s), job) &&
              quarry_bytes_append(&file, mesh->normals, count * sizeof(vec3s), job) &&
              quarry_bytes_append(&file, figure->shade, count * sizeof(quarry_rgba), job) &&
              quarry_bytes_append(&file, mesh->indices, 3 * mesh->triangle_count * sizeof(uint32_t),
                                  job) &&
              (!credit || quarry_bytes_append(&file, credit, strlen(credit), job));
    if (ok) {
        head.digest = quarry_digest(head.key, file.data + sizeof head, file.size - sizeof head);
        quarry_put(file.data, &head, sizeof head);
        ok = quarry_file_write(path, file.data, file.size, job);
    }
    quarry_bytes_free(&file);
    return ok;
}

bool quarry_figure_file_write(const char *path, const char *source, const quarry_statue_def *def,
                              quarry_job *job) {
    quarry_figure_source read;
    quarry_figure figure = {0};

    bool ok = quarry_figure_source_read(&read, source, def, job) &&
              write_points(path, &read, def, job) &&
              quarry_figure_from_source(&figure, QUARRY_FIGURE_FINAL, &read, def, job) &&

              write_figure(path, &figure, quarry_annex_of(&read.mesh)->credit, def, job);
    quarry_figure_release(&figure);
    quarry_figure_source_release(&read);
    return ok;
}

static const uint8_t *take(void *to, const uint8_t *at, size_t size) {
    memcpy(to, at, size);
    return at + size;
}

/* Fails without a message if the bytes are not a figure's. */
static bool unpack(quarry_figure *figure, char **credit, quarry_span body, quarry_job *job) {
    quarry_figure stored;
    if (body.size < sizeof stored)
        return false;
    const uint8_t *at = take(&stored, body.data, sizeof stored);
    size_t count = stored.mesh.vertex_count, triangles = stored.mesh.triangle_count;
    if (count > MOST_BYTES / 64 || triangles > MOST_BYTES / 64 ||
        body.size < sizeof stored + count * (2 * sizeof(vec3s) + sizeof(quarry_rgba)) +
                        3 * triangles * sizeof(uint32_t))
        return false;

    *figure = stored;
    figure->mesh = (quarry_mesh){0};
    quarry_mesh *mesh = &figure->mesh;
    if (!(figure->shade = quarry_alloc(count, sizeof *figure->shade, job)) ||
        !quarry_mesh_create(mesh, count, triangles, job) ||
        !(mesh->normals = quarry_alloc(count, sizeof *mesh->normals, job)))
        return false;
    at = take(mesh->positions, at, count * sizeof(vec3s));
    at = take(mesh->normals, at, count * sizeof(vec3s));
    at = take(figure->shade, at, count * sizeof(quarry_rgba));
    at = take(mesh->indices, at, 3 * triangles * sizeof(uint32_t));
    for (size_t i = 0; i < 3 * triangles; i++)
        if (mesh->indices[i] >= count)
            return false;
    return quarry_credit_from_text(credit, (quarry_span){at, body.size - (size_t)(at - body.data)},
                                   job);
}

bool quarry_figure_file_read(quarry_figure *figure, char **credit, const char *path,
                             const quarry_statue_def *def, quarry_job *job) {
    *figure = (quarry_figure){0};
    *credit = NULL;
    quarry_bytes file = {0};
    uint64_t key;
    if (!find_key(&key, def, job) ||
        !quarry_file_read(&file, path, (quarry_size_limit){MOST_BYTES, "a prepared figure"}, job))
        return false;
    header head = {0};
    quarry_span body = {0};
    if (file.size > sizeof head)
        body = (quarry_span){take(&head, file.data, sizeof head), file.size - sizeof head};
    bool ok = head.key == key && head.digest == quarry_digest(key, body.data, body.size) &&
              unpack(figure, credit, body, job);
    quarry_bytes_free(&file);
    if (ok)
        return true;
    quarry_figure_release(figure);
    if (job->status == QUARRY_OK)
        quarry_fail(job, QUARRY_BAD_FILE,
                    "%s: not a figure that this build posed with these options; give the model",
                    path);
    return false;
}
