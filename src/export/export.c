#include "export/export.h"

#include "export/write.h"

#define MEMBER(name) offsetof(quarry_export_def, name)

const quarry_option quarry_export_options[] = {
    {"texture", QUARRY_OPTION_INTEGER, MEMBER(texture), "2048", 256, 4096, .value_name = "SIZE",
     .help = "The width and height of the maps, in pixels. The faces between pieces get maps of "
             "half this size."},
    {"compress", QUARRY_OPTION_FLAG, MEMBER(compress),
     .help = "Use meshopt and WebP, for the web. Not every tool opens the result."},
    {0},
};

typedef struct {
    quarry_statue_data statue;
    quarry_statue_atlas atlases[QUARRY_ATLASES];
    int atlas_count;
    quarry_skeleton skeleton;
    quarry_statue_surface surface;
    quarry_glb glb;
} exporter;

static bool make_atlases(exporter *self, const quarry_scene *scene, int size, quarry_job *job) {
    if (!quarry_gather_atlases(self->atlases, scene, &self->statue.pieces, job) ||
        !quarry_skeleton_create(&self->skeleton, &self->statue, self->atlases, job) ||
        !quarry_statue_surface_create(&self->surface, scene, &self->skeleton.rest, job))
        return false;
    self->atlas_count = self->atlases[QUARRY_ATLAS_INSIDE].mesh.triangle_count > 0 ? 2 : 1;
    for (int i = 0; i < self->atlas_count; i++)
        if (!quarry_unwrap_atlas(&self->atlases[i], size >> i, job) ||
            !quarry_bake_atlas(&self->atlases[i], &self->surface, job))
            return false;
    return true;
}

/* The skinned meshes are beside the root joint, since glTF ignores their parents. */
static bool add_scene(exporter *self, quarry_job *job) {
    json_int_t first_mesh = (json_int_t)self->skeleton.count;
    json_t *nodes = json_pack(self->atlas_count > 1 ? "[iII]" : "[iI]", QUARRY_BONE_ROOT,
                              first_mesh, first_mesh + 1);
    json_t *scene = json_pack("{s:s,s:o,s:o}", "name", "statue", "nodes", nodes, "extras",
                              quarry_statue_extras(&self->skeleton));
    return quarry_glb_add(&self->glb, "scenes", scene, job) >= 0;
}

static bool write_file(exporter *self, quarry_bytes *file, size_t *triangles, bool compress,
                       const char *credit, quarry_job *job) {
    quarry_glb *glb = &self->glb;
    bool ok = quarry_progress(job, "Packing", 0.0f) && quarry_glb_start(glb, compress, job) &&
              quarry_glb_set_credit(glb, credit, job) &&
              quarry_write_skeleton(glb, &self->skeleton, job);
    for (int i = 0; ok && i < self->atlas_count; i++)
        ok = quarry_write_atlas_mesh(glb, &self->atlases[i], i, &self->skeleton, triangles, job);
    return ok && quarry_write_clips(glb, &self->skeleton, job) &&
           quarry_write_materials(glb, self->atlases, self->atlas_count, job) &&
           add_scene(self, job) && quarry_glb_finish(glb, file, job);
}

bool quarry_export_statue(quarry_bytes *file, quarry_export_report *report,
                          const quarry_scene *scene, const quarry_export_def *def,
                          quarry_job *job) {
    *file = (quarry_bytes){0};
    *report = (quarry_export_report){0};
    exporter *self = quarry_alloc(1, sizeof *self, job);
    if (!self)
        return false;
    quarry_statue_data_read(&self->statue, scene);
    bool ok = make_atlases(self, scene, def->texture, job) &&
              write_file(self, file, &report->triangles, def->compress, scene->credit, job);
    report->pieces = self->statue.pieces.count;
    report->joints = self->skeleton.count;
    report->texture = self->atlases[QUARRY_ATLAS_OUTSIDE].size;
    report->bytes = file->size;

    quarry_glb_release(&self->glb);
    quarry_statue_surface_release(&self->surface);
    quarry_skeleton_release(&self->skeleton);
    for (int i = 0; i < QUARRY_ATLASES; i++)
        quarry_statue_atlas_release(&self->atlases[i]);
    quarry_free(self);
    return ok;
}
