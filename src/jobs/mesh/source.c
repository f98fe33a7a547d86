#include "jobs/mesh/source.h"

#include "base/text.h"

#include "formats/codecs/foreign_texture.h"
#include "formats/mesh/mesh_file.h"
#include "formats/scene/scene_file.h"

bool quarry_mesh_source_open(quarry_mesh_source *source, const char *input, const char *output,
                             quarry_job *job) {
    *source = (quarry_mesh_source){0};
    return quarry_check_mesh_output(output, input, job) &&
           quarry_mesh_source_read(source, input, output, job);
}

bool quarry_mesh_source_read(quarry_mesh_source *source, const char *input, const char *output,
                             quarry_job *job) {
    *source = (quarry_mesh_source){.path = input, .output = output};
    return quarry_progress(job, "Reading", 0) && quarry_mesh_file_read(&source->file, input, job) &&
           (source->folder = quarry_path_folder(input, job));
}

void quarry_mesh_source_release(quarry_mesh_source *source) {
    quarry_bytes_free(&source->file);
    quarry_free(source->folder);
}

bool quarry_keeps_document(const quarry_mesh_source *source) {
    return quarry_ends_with(source->output, ".glb") &&
           quarry_is_gltf(quarry_span_of(&source->file)) && !quarry_is_scene_file(source->path);
}

bool quarry_source_document(quarry_document *document, const quarry_mesh_source *source,
                            quarry_job *job) {
    return quarry_document_open(document, quarry_span_of(&source->file), source->folder, job) ||
           quarry_blame(job, source->path);
}

bool quarry_write_document(quarry_document *document, quarry_mesh_source *source, quarry_job *job) {
    quarry_bytes written;
    if (!quarry_progress(job, "Writing", 0))
        return false;
    if (!quarry_document_finish(document, &written, job))
        return quarry_blame(job, source->path);
    quarry_bytes_free(&source->file);
    source->file = written;
    return quarry_file_write(source->output, written.data, written.size, job);
}

bool quarry_source_mesh(quarry_mesh *mesh, quarry_point *origin, quarry_mesh_source *source,
                        quarry_job *job) {
    quarry_span file = quarry_span_of(&source->file);
    bool ok = quarry_mesh_decode(mesh, origin, file, source->path, source->folder, job) &&
              (!quarry_is_gltf(file) || quarry_warn_of_flattening(file, source->output, job));
    if (ok && (quarry_ends_with(source->output, ".stl") || quarry_means_folder(source->output)))
        quarry_drop_foreign_textures(mesh);
    quarry_bytes_free(&source->file);
    return ok;
}

bool quarry_read_whole_source(quarry_mesh_source *source, quarry_job *job) {
    quarry_document document = {0};
    quarry_mesh mesh = {0};
    quarry_bytes unused = {0};
    bool ok = quarry_keeps_document(source)
                  ? quarry_source_document(&document, source, job) &&
                        quarry_document_finish(&document, &unused, job)
                  : quarry_source_mesh(&mesh, &(quarry_point){0}, source, job);
    quarry_bytes_free(&unused);
    quarry_mesh_release(&mesh);
    quarry_document_release(&document);
    return ok;
}
