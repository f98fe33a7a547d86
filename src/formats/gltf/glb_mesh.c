/* A quarry_mesh as a glTF mesh. */
#include "formats/annex/fine_color.h"
#include "formats/gltf/glb_builder.h"
#include "formats/gltf/private.h"

#include <string.h>

static bool put_attribute(quarry_glb *glb, json_t *attributes, const char *name,
                          quarry_glb_array array, quarry_job *job) {
    int accessor = quarry_glb_add_attribute(glb, array, job);
    return accessor >= 0 && quarry_json_put(attributes, name, json_integer(accessor), job);
}

/* glTF's colours are linear, and need 16 bits to tell sRGB's dark shades apart. */
static bool put_colors(quarry_glb *glb, json_t *attributes, const quarry_mesh *mesh,
                       quarry_job *job) {
    uint16_t linear[UINT8_MAX + 1];
    for (int i = 0; i <= UINT8_MAX; i++)
        linear[i] = (uint16_t)lroundf(quarry_srgb_to_linear((float)i / UINT8_MAX) * UINT16_MAX);
    uint16_t(*colors)[4] = quarry_alloc(mesh->vertex_count, sizeof *colors, job);
    if (!colors)
        return false;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        colors[i][0] = linear[mesh->colors[i].r];
        colors[i][1] = linear[mesh->colors[i].g];
        colors[i][2] = linear[mesh->colors[i].b];
        colors[i][3] = mesh->colors[i].a * (UINT16_MAX / UINT8_MAX);
    }
    quarry_glb_array array = {colors, mesh->vertex_count, .type = QUARRY_GLTF_UINT16,
                              .components = 4, .normalized = true};
    bool ok = put_attribute(glb, attributes, "COLOR_0", array, job);
    quarry_free(colors);
    return ok;
}

static bool put_fine_colors(quarry_glb *glb, json_t *attributes, const quarry_mesh *mesh,
                            const quarry_property *fine, quarry_job *job) {
    vec4s *colors = quarry_alloc(mesh->vertex_count, sizeof *colors, job);
    for (size_t i = 0; colors && i < mesh->vertex_count; i++)
        colors[i] = glms_vec4_clamp(quarry_linear_color(quarry_vertex_color(mesh, fine, i)), 0, 1);
    quarry_glb_array array = {colors, mesh->vertex_count, .type = QUARRY_GLTF_FLOAT,
                              .components = 4};
    bool ok = colors && put_attribute(glb, attributes, "COLOR_0", array, job);
    quarry_free(colors);
    return ok;
}

/* glTF's own names must be numbered without a gap, and any other begins with an underscore. */
static bool put_property(quarry_glb *glb, json_t *attributes, const quarry_mesh *mesh,
                         const quarry_property *property, quarry_job *job) {
    char name[sizeof property->name + 1] = "_";
    const char *stated = property->name;
    bool of_colors = property->components == 4;
    size_t set = quarry_set_of(property, of_colors);
    bool is_standard = set > 0 && quarry_has_set(mesh, set, of_colors);
    for (char *letter = name + !(is_standard || stated[0] == '_'); *stated; stated++)
        *letter++ = *stated >= 'a' && *stated <= 'z' && property->ply_type
                        ? (char)(*stated - 'a' + 'A')
                        : *stated;
    size_t count = property->count * property->components;
    float *values = quarry_alloc(count, sizeof *values, job);
    for (size_t i = 0; values && i < count; i++)
        values[i] = isfinite((float)property->values[i]) ? (float)property->values[i] : 0;
    quarry_glb_array array = {values, property->count, .type = QUARRY_GLTF_FLOAT,
                              .components = property->components, .is_matrix = property->is_matrix};
    bool ok = values && put_attribute(glb, attributes, name, array, job);
    quarry_free(values);
    return ok;
}

bool quarry_glb_put_attributes(quarry_glb *glb, json_t *attributes, const quarry_mesh *mesh,
                               quarry_job *job) {
    const struct {
        const char *name;
        const void *data;
        int components;
    } floats[] = {
        {"POSITION", mesh->positions, 3},
        {"NORMAL", mesh->normals, 3},
        {"TANGENT", mesh->normals ? mesh->tangents : NULL, 4},
        {"TEXCOORD_0", mesh->uvs, 2},
        {"_CAVITY", mesh->cavity, 1},
    };
    for (size_t i = 0; i < QUARRY_COUNT(floats); i++) {
        quarry_glb_array array = {floats[i].data, mesh->vertex_count, .type = QUARRY_GLTF_FLOAT,
                                  .components = floats[i].components, .bounded = i == 0};
        if (array.data && !put_attribute(glb, attributes, floats[i].name, array, job))
            return false;
    }
    const quarry_property *fine = quarry_fine_colors(mesh);
    bool ok = fine ? put_fine_colors(glb, attributes, mesh, fine, job)
                   : !mesh->colors || put_colors(glb, attributes, mesh, job);
    const quarry_annex *annex = quarry_annex_of(mesh);
    for (size_t i = 0; ok && i < annex->property_count; i++)
        ok = !quarry_is_of_points(&annex->properties[i]) ||
             annex->properties[i].is_of_lines_alone || annex->properties[i].ply_count_type ||
             put_property(glb, attributes, mesh, &annex->properties[i], job);
    return ok;
}

json_t *quarry_glb_add_primitive(quarry_glb *glb, json_t *primitives, json_t *attributes,
                                 const uint32_t *corners, size_t count, int material,
                                 quarry_job *job) {
    int accessor = quarry_glb_add_corners(glb, corners, count, job);
    if (accessor < 0)
        return NULL;
    json_t *primitive = json_pack("{s:O,s:i}", "attributes", attributes, "indices", accessor);
    json_t *mappings = material < 0 ? NULL : json_array_get(glb->mappings, (size_t)material);
    bool ok =
        (json_array_append_new(primitives, primitive) == 0 || quarry_fail_memory(job)) &&
        (material < 0 || quarry_json_put(primitive, "material", json_integer(material), job)) &&
        (json_array_size(mappings) == 0 ||
         quarry_json_put(primitive, "extensions",
                         json_pack("{s:{s:O}}", QUARRY_VARIANTS, "mappings", mappings), job));
    return ok ? primitive : NULL;
}

/* Sorts the triangles by material, keeping their order within each. */
static bool add_primitive_per_material(quarry_glb *glb, json_t *primitives, json_t *attributes,
                                       const quarry_mesh *mesh, int first_material,
                                       quarry_job *job) {
    size_t material_count = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        if (mesh->triangle_materials[i] >= material_count)
            material_count = (size_t)mesh->triangle_materials[i] + 1;
    }
    size_t *next = quarry_alloc(material_count + 1, sizeof *next, job);
    uint32_t(*sorted)[3] = quarry_alloc(mesh->triangle_count, sizeof *sorted, job);
    bool ok = next && sorted;
    for (size_t i = 0; ok && i < mesh->triangle_count; i++)
        next[mesh->triangle_materials[i] + 1]++;
    for (size_t i = 0; ok && i < material_count; i++)
        next[i + 1] += next[i];
    for (size_t i = 0; ok && i < mesh->triangle_count; i++)
        memcpy(sorted[next[mesh->triangle_materials[i]]++], &mesh->indices[3 * i], sizeof *sorted);

    for (size_t i = 0; ok && i < material_count; i++) {
        size_t start = i > 0 ? next[i - 1] : 0;
        if (next[i] > start)
            ok = quarry_glb_add_primitive(glb, primitives, attributes, sorted[start],
                                          3 * (next[i] - start), first_material + (int)i, job);
    }
    quarry_free(sorted);
    quarry_free(next);
    return ok;
}

int quarry_glb_add_mesh(quarry_glb *glb, const quarry_mesh *mesh, const char *name,
                        int first_material, quarry_job *job) {
    json_t *attributes = json_object();
    json_t *primitives = json_array();
    bool ok = quarry_glb_put_attributes(glb, attributes, mesh, job);
    if (ok && mesh->triangle_materials && first_material >= 0)
        ok = add_primitive_per_material(glb, primitives, attributes, mesh, first_material, job);
    else if (ok)
        ok = quarry_glb_add_primitive(glb, primitives, attributes, mesh->indices,
                                      3 * mesh->triangle_count, first_material, job);
    json_decref(attributes);
    if (!ok) {
        json_decref(primitives);
        return -1;
    }
    json_t *item =
        json_pack("{s:o*,s:o}", "name", quarry_json_name(name), "primitives", primitives);
    return quarry_glb_add(glb, "meshes", item, job);
}
