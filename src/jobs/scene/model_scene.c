#include "jobs/scene/model_scene.h"

#include "formats/codecs/image_file.h"
#include "geometry/mesh/tangents.h"
#include "geometry/mesh/topology.h"
#include "scene/model.h"

#include <stdio.h>
#include <string.h>

_Static_assert((int)QUARRY_MODEL_MAPS == (int)QUARRY_MAP_COUNT, "a part has a mesh's maps");

typedef struct {
    quarry_scene *scene;
    const quarry_mesh *mesh;
    quarry_model_part *parts;
    size_t part_count, part_capacity;
    bool has_normal_map;
} conversion;

/* In double precision until the end, so that any unit and any origin look the same. */
static void fit_unit_sphere(vec3s *fitted, const quarry_mesh *mesh) {
    quarry_box box = quarry_mesh_bounds(mesh);
    double centre[3], farthest = 0.0;
    for (int axis = 0; axis < 3; axis++)
        centre[axis] = 0.5 * box.min.raw[axis] + 0.5 * box.max.raw[axis];
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const float *point = mesh->positions[i].raw;
        double x = point[0] - centre[0], y = point[1] - centre[1], z = point[2] - centre[2];
        farthest = fmax(farthest, x * x + y * y + z * z);
    }
    double scale = farthest > 0.0 ? 1.0 / sqrt(farthest) : 1.0;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        for (int axis = 0; axis < 3; axis++)
            fitted[i].raw[axis] = (float)((mesh->positions[i].raw[axis] - centre[axis]) * scale);
}

static bool copy_vertices(quarry_scene_mesh *shown, const quarry_mesh *mesh, quarry_job *job) {
    size_t count = mesh->vertex_count;
    fit_unit_sphere(shown->positions, mesh);
    if (mesh->normals)
        memcpy(shown->normals, mesh->normals, count * sizeof *shown->normals);
    if (mesh->colors)
        memcpy(shown->shade, mesh->colors, count * sizeof *shown->shade);
    else
        memset(shown->shade, UINT8_MAX, count * sizeof *shown->shade);
    if (mesh->uvs)
        shown->uvs = quarry_duplicate(mesh->uvs, count, sizeof *mesh->uvs, job);
    return !mesh->uvs || shown->uvs;
}

static bool add_tangents(quarry_scene_mesh *shown, const quarry_mesh *mesh, quarry_job *job) {
    if (mesh->tangents) {
        shown->tangents =
            quarry_duplicate(mesh->tangents, mesh->vertex_count, sizeof *mesh->tangents, job);
        return shown->tangents != NULL;
    }
    quarry_mesh borrowed = *mesh;
    borrowed.positions = shown->positions;
    borrowed.normals = shown->normals;
    bool ok = quarry_mesh_make_tangents(&borrowed, job);
    shown->tangents = borrowed.tangents;
    return ok;
}

static bool add_image(quarry_scene *scene, const char *name, const quarry_texture *texture,
                      bool is_data, quarry_job *job) {
    quarry_image decoded = {0};
    const quarry_image *image = texture->image.pixels ? &texture->image : &decoded;
    if (image == &decoded &&
        !quarry_image_decode(&decoded, texture->encoded.data, texture->encoded.size, job))
        return false;
    quarry_scene_image *added =
        quarry_scene_add_image(scene, name, image->width, image->height, job);
    if (added) {
        memcpy(added->image.pixels, image->pixels, quarry_image_area(image) * sizeof(quarry_rgba));
        added->exact = is_data;
    }
    quarry_image_free(&decoded);
    return added != NULL;
}

/* Leaves the place at -1 if the material has no such map. */
static bool place_map(float *place, conversion *self, const quarry_material *material,
                      quarry_map map, quarry_job *job) {
    quarry_scene *scene = self->scene;
    *place = -1.0f;
    if (!self->mesh->uvs || material->maps[map] == QUARRY_NO_INDEX)
        return true;
    bool is_data = map != QUARRY_MAP_COLOR && map != QUARRY_MAP_EMISSIVE;
    char name[QUARRY_SCENE_NAME_SIZE];
    snprintf(name, sizeof name, "%s.%u", is_data ? "data" : "color", material->maps[map]);
    size_t found = 0;
    while (found < scene->image_count && strcmp(scene->images[found].name, name) != 0)
        found++;
    if (found == QUARRY_MOST_MODEL_IMAGES)
        return quarry_fail(job, QUARRY_TOO_LARGE, "at most %d textures can be shown",
                           QUARRY_MOST_MODEL_IMAGES);
    *place = (float)found;
    self->has_normal_map |= map == QUARRY_MAP_NORMAL;
    return found < scene->image_count ||
           add_image(scene, name, &self->mesh->textures[material->maps[map]], is_data, job);
}

/* Unpainted meshes are clay: white would burn out, and hide their form. */
static quarry_material material_at(const quarry_mesh *mesh, size_t index) {
    if (index < mesh->material_count)
        return mesh->materials[index];
    quarry_material plain = quarry_default_material();
    plain.roughness = 0.6f;
    if (!mesh->colors)
        plain.color = (vec4s){{0.40f, 0.37f, 0.33f, 1.0f}};
    return plain;
}

static bool add_parts(conversion *self, size_t material_index, size_t triangles, quarry_job *job) {
    quarry_material material = material_at(self->mesh, material_index);
    quarry_model_part part = {
        .metallic = material.metallic,
        .roughness = material.roughness,
        .alpha_cutoff = material.alpha_mode == QUARRY_ALPHA_MASK ? material.alpha_cutoff : 0.0f,
        .is_blended = material.alpha_mode == QUARRY_ALPHA_BLEND,
    };
    memcpy(part.color, material.color.raw, sizeof part.color);
    memcpy(part.emissive, material.emissive.raw, sizeof part.emissive);
    for (int map = 0; triangles > 0 && map < QUARRY_MAP_COUNT; map++)
        if (!place_map(&part.maps[map], self, &material, map, job))
            return false;
    while (triangles > 0) {
        size_t run =
            triangles < QUARRY_MOST_PART_TRIANGLES ? triangles : QUARRY_MOST_PART_TRIANGLES;
        if (!quarry_reserve(&self->parts, &self->part_capacity, self->part_count + 1, sizeof part,
                            job))
            return false;
        part.triangle_count = (float)run;
        self->parts[self->part_count++] = part;
        triangles -= run;
    }
    return true;
}

static bool sort_into_parts(conversion *self, uint32_t *indices, quarry_job *job) {
    const quarry_mesh *mesh = self->mesh;
    if (!mesh->triangle_materials || mesh->material_count == 0) {
        memcpy(indices, mesh->indices, 3 * mesh->triangle_count * sizeof *indices);
        return add_parts(self, 0, mesh->triangle_count, job);
    }
    quarry_lists lists = {0};
    bool ok = quarry_lists_by_key(&lists, mesh->triangle_materials, mesh->triangle_count,
                                  mesh->material_count, job);
    for (size_t i = 0; ok && i < lists.starts[lists.count]; i++)
        memcpy(&indices[3 * i], &mesh->indices[3 * (size_t)lists.items[i]], 3 * sizeof *indices);
    for (size_t i = 0; ok && i < lists.count; i++)
        ok = add_parts(self, i, lists.starts[i + 1] - lists.starts[i], job);
    quarry_lists_release(&lists);
    return ok;
}

static bool store_parts(const conversion *self, quarry_job *job) {
    float *numbers = quarry_scene_add_numbers(self->scene, QUARRY_MODEL_PARTS,
                                              self->part_count * QUARRY_PART_FLOATS, job);
    if (numbers && self->parts)
        memcpy(numbers, self->parts, self->part_count * sizeof *self->parts);
    return numbers != NULL;
}

bool quarry_scene_from_mesh(quarry_scene *scene, const quarry_mesh *mesh, quarry_job *job) {
    *scene = (quarry_scene){.kind = QUARRY_SCENE_MODEL};
    conversion self = {scene, .mesh = mesh};
    quarry_scene_mesh *shown =
        quarry_scene_add_mesh(scene, mesh->vertex_count, mesh->triangle_count, job);
    bool ok = shown && copy_vertices(shown, mesh, job) &&
              sort_into_parts(&self, shown->indices, job) && store_parts(&self, job) &&
              (!self.has_normal_map || add_tangents(shown, mesh, job));
    quarry_free(self.parts);
    if (!ok)
        quarry_scene_release(scene);
    return ok;
}
