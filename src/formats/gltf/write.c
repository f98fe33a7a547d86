/* A mesh as a GLB, with a node for each of its parts. */
#include "formats/gltf/write.h"

#include "formats/annex/losses.h"
#include "formats/gltf/glb_builder.h"
#include "formats/gltf/glb_surroundings.h"
#include "formats/gltf/private.h"
#include "geometry/mesh/edit.h"
#include "geometry/mesh/topology.h"

typedef struct {
    quarry_glb glb;
    const quarry_mesh_target *target;
    const quarry_annex *annex;
    int first_material;
    uint32_t *places; /* for each vertex, one more than its place in the part at hand, or 0 */
    size_t object;    /* of the last part, and its node */
    json_t *object_node;
} model_writer;

/* `mesh` may be -1, and `parent` NULL. Returns the node, which the builder owns, or NULL. */
static json_t *add_node(model_writer *writer, const char *name, int mesh, json_t *parent,
                        quarry_job *job) {
    json_t *text = quarry_json_name(name);
    if (!text && name[0]) {
        quarry_fail_memory(job);
        return NULL;
    }
    json_t *node = json_pack(mesh < 0 ? "{s:o*}" : "{s:o*,s:i}", "name", text, "mesh", mesh);
    int index = quarry_glb_add(&writer->glb, "nodes", node, job);
    if (index < 0)
        return NULL;
    const double *origin = writer->target->origin.xyz;
    bool ok = true;
    if (parent)
        ok =
            (json_object_get(parent, "children") ||
             quarry_json_put(parent, "children", json_array(), job)) &&
            (json_array_append_new(json_object_get(parent, "children"), json_integer(index)) == 0 ||
             quarry_fail_memory(job));
    else if (!quarry_is_zero_point(writer->target->origin))
        ok = quarry_json_put(node, "translation",
                             json_pack("[fff]", origin[0], origin[1], origin[2]), job);
    return ok ? node : NULL;
}

/* A group is a child of its object. */
static bool add_part(model_writer *writer, const quarry_mesh *mesh, const quarry_mesh_part *part,
                     quarry_job *job) {
    const char *object = part ? quarry_annex_name(writer->annex, part->object_name) : "";
    const char *group = part ? quarry_annex_name(writer->annex, part->group_name) : "";
    const char *name = group[0] ? group : object;
    int index = quarry_glb_add_mesh(&writer->glb, mesh, name, writer->first_material, job);
    if (index < 0)
        return false;
    if (!object[0])
        return add_node(writer, name, index, NULL, job);
    if (!writer->object_node || writer->object != part->object)
        writer->object_node = add_node(writer, object, -1, NULL, job);
    writer->object = part->object;
    if (!writer->object_node)
        return false;
    return group[0] ? add_node(writer, group, index, writer->object_node, job) != NULL
                    : quarry_json_put(writer->object_node, "mesh", json_integer(index), job);
}

static bool gather_properties(quarry_mesh *part, const quarry_annex *whole,
                              const uint32_t *vertices, quarry_job *job) {
    quarry_annex *annex = part->annex = quarry_alloc(1, sizeof *annex, job);
    bool ok = annex && (annex->properties =
                            quarry_alloc(whole->property_count, sizeof(quarry_property), job));
    for (const quarry_property *from = whole->properties;
         ok && annex->property_count < whole->property_count; from++) {
        quarry_property *to = &annex->properties[annex->property_count++];
        size_t width = (size_t)from->components;
        *to = *from;
        to->count = from->is_per_triangle ? 0 : part->vertex_count;
        ok = (to->values = quarry_alloc(to->count, width * sizeof(double), job));
        for (size_t i = 0; ok && i < to->count; i++)
            memcpy(to->values + i * width, from->values + vertices[i] * width,
                   width * sizeof(double));
    }
    return ok;
}

static bool gather_part(quarry_mesh *part, const model_writer *writer, const uint32_t *triangles,
                        size_t count, quarry_job *job) {
    const quarry_mesh *whole = writer->target->mesh;
    *part = (quarry_mesh){.triangle_count = count};
    uint32_t *vertices = quarry_alloc(3 * count, sizeof *vertices, job);
    bool ok = vertices && (part->indices = quarry_alloc(3 * count, sizeof(uint32_t), job)) &&
              (part->triangle_materials = quarry_alloc(count, sizeof(uint32_t), job));
    for (size_t corner = 0; ok && corner < 3 * count; corner++) {
        size_t triangle = triangles[corner / 3];
        uint32_t vertex = whole->indices[3 * triangle + corner % 3];
        if (!writer->places[vertex]) {
            vertices[part->vertex_count++] = vertex;
            writer->places[vertex] = (uint32_t)part->vertex_count;
        }
        part->indices[corner] = writer->places[vertex] - 1;
        part->triangle_materials[corner / 3] =
            whole->triangle_materials ? whole->triangle_materials[triangle] : 0;
    }
    for (size_t i = 0; i < part->vertex_count; i++)
        writer->places[vertices[i]] = 0;
    ok = ok && quarry_mesh_gather_vertices(part, whole, vertices, job) &&
         gather_properties(part, writer->annex, vertices, job);
    quarry_free(vertices);
    return ok;
}

static bool add_parts(model_writer *writer, quarry_job *job) {
    const quarry_mesh *mesh = writer->target->mesh;
    const quarry_annex *annex = writer->annex;
    if (!annex->triangle_parts)
        return add_part(writer, mesh, annex->parts, job);
    quarry_lists lists = {0};
    bool ok = (writer->places = quarry_alloc(mesh->vertex_count, sizeof(uint32_t), job)) &&
              quarry_lists_by_key(&lists, annex->triangle_parts, mesh->triangle_count,
                                  annex->part_count, job);
    for (size_t i = 0; ok && i < annex->part_count; i++) {
        size_t count = lists.starts[i + 1] - lists.starts[i];
        quarry_mesh part = {0};
        ok = count == 0 || (gather_part(&part, writer, lists.items + lists.starts[i], count, job) &&
                            add_part(writer, &part, &annex->parts[i], job));
        quarry_mesh_release(&part);
    }
    quarry_lists_release(&lists);
    quarry_free(writer->places);
    return ok;
}

bool quarry_write_glb(quarry_bytes *file, const quarry_mesh_target *target, quarry_job *job) {
    const quarry_mesh *mesh = target->mesh;
    quarry_warn_of_losses(mesh, QUARRY_LOST_PLY_PROPERTIES, target->path, job);
    model_writer writer = {.target = target, .annex = quarry_annex_of(mesh), .first_material = -1};
    bool ok = quarry_glb_start(&writer.glb, false, job) &&
              quarry_glb_set_credit(&writer.glb, writer.annex->credit, job) &&
              (mesh->material_count == 0 ||
               (writer.first_material = quarry_glb_add_materials(&writer.glb, mesh, job)) >= 0) &&
              add_parts(&writer, job) &&
              quarry_glb_add_surroundings(&writer.glb, writer.annex, target->origin,
                                          writer.first_material, job) &&
              quarry_glb_finish(&writer.glb, file, job);
    quarry_glb_release(&writer.glb);
    return ok;
}
