#include "statue/figure/select.h"

#include "geometry/mesh/edit.h"

/* A blended material with less opacity than this shows nothing. */
static const float INVISIBLE = 0.02f;
/* A plane's thickness over its width, at most: what quantised positions can add. */
static const float FLAT = 0.002f;

typedef struct {
    vec3s point, normal; /* of its largest triangle; the normal is twice the area long */
    quarry_box box;
    float thickness;
    bool is_named, is_backdrop;
} surface;

static uint32_t material_of(const quarry_mesh *mesh, size_t triangle) {
    return mesh->triangle_materials ? mesh->triangle_materials[triangle] : 0;
}

static void measure(surface *surfaces, const quarry_mesh *mesh) {
    for (size_t i = 0; i < mesh->material_count; i++)
        surfaces[i].box = quarry_empty_box();
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        surface *own = &surfaces[material_of(mesh, i)];
        vec3s normal = quarry_mesh_area_normal(mesh, i);
        if (glms_vec3_norm2(normal) > glms_vec3_norm2(own->normal)) {
            own->normal = normal;
            own->point = quarry_mesh_corner(mesh, i, 0);
        }
    }
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        surface *own = &surfaces[material_of(mesh, i / 3)];
        vec3s point = mesh->positions[mesh->indices[i]];
        float height = glms_vec3_dot(glms_vec3_sub(point, own->point), own->normal);
        own->thickness = glm_max(own->thickness, fabsf(height) / glms_vec3_norm(own->normal));
        own->box = quarry_box_with(own->box, point);
    }
}

/* Returns whether anything else is left. */
static bool mark_backdrops(surface *surfaces, const quarry_mesh *mesh) {
    bool has_figure = false;
    for (size_t i = 0; i < mesh->material_count; i++) {
        const quarry_material *material = &mesh->materials[i];
        float width = glms_vec3_max(quarry_box_size(surfaces[i].box));
        surfaces[i].is_backdrop =
            material->alpha_mode == QUARRY_ALPHA_BLEND && width > 0.0f &&
            (material->color.w < INVISIBLE || surfaces[i].thickness < FLAT * width);
        has_figure |= width > 0.0f && !surfaces[i].is_backdrop && !surfaces[i].is_named;
    }
    return has_figure;
}

static bool mark_named(surface *surfaces, const quarry_mesh *mesh, const quarry_text_list *without,
                       uint32_t found, quarry_job *job) {
    for (int name = 0; name < without->count; name++) {
        bool is_found = found >> name & 1;
        for (size_t i = 0; i < mesh->material_count; i++) {
            /* A material keeps only the start of a long name. */
            const quarry_material *material = &mesh->materials[i];
            if (strncmp(material->name, without->items[name], sizeof material->name - 1) == 0)
                is_found = surfaces[i].is_named = true;
        }
        if (!is_found)
            return quarry_fail(job, QUARRY_BAD_OPTION,
                               "--without \"%.100s\": the figure has no node or material of that "
                               "name; `quarry info` lists the names",
                               without->items[name]);
    }
    return true;
}

static void choose(bool *keep, surface *surfaces, const quarry_mesh *mesh, quarry_job *job) {
    if (mesh->material_count > 0)
        measure(surfaces, mesh);
    bool has_figure = mark_backdrops(surfaces, mesh);
    for (size_t i = 0; i < mesh->material_count; i++)
        if (has_figure && surfaces[i].is_backdrop)
            quarry_note(job, "left out the transparent material \"%s\"", mesh->materials[i].name);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const surface *own = &surfaces[material_of(mesh, i)];
        keep[i] = !own->is_named && !(has_figure && own->is_backdrop);
    }
}

bool quarry_select_figure(quarry_mesh *shape, const quarry_mesh *source,
                          const quarry_text_list *without, uint32_t found, quarry_job *job) {
    quarry_mesh bare = {.vertex_count = source->vertex_count,
                        .positions = source->positions,
                        .triangle_count = source->triangle_count,
                        .indices = source->indices};
    surface *surfaces = quarry_alloc(source->material_count + 1, sizeof *surfaces, job);
    bool *keep = quarry_alloc(source->triangle_count, sizeof *keep, job);
    bool ok = surfaces && keep && mark_named(surfaces, source, without, found, job) &&
              quarry_mesh_copy(shape, &bare, job);
    if (ok)
        choose(keep, surfaces, source, job);
    ok = ok && quarry_mesh_keep_triangles(shape, keep, job);
    quarry_free(keep);
    quarry_free(surfaces);
    return ok;
}
