#include "formats/mesh/credit.h"

#include "formats/common/limits.h"
#include "formats/gltf/copyright.h"
#include "formats/mesh/mesh_file.h"

bool quarry_mesh_decode_copyright(char **notice, quarry_span file, quarry_job *job) {
    *notice = NULL;
    if (!quarry_is_gltf(file))
        return true;
    quarry_gltf gltf;
    bool ok = quarry_gltf_parse_shape(&gltf, file, NULL, job) &&
              quarry_gltf_copyright(notice, &gltf, job);
    quarry_gltf_release(&gltf);
    return ok;
}

bool quarry_mesh_read_copyright(char **notice, const char *path, quarry_job *job) {
    *notice = NULL;
    /* A pipe can't be read a second time. */
    if (!quarry_is_file(path))
        return true;
    quarry_bytes file;
    bool ok = quarry_file_read(&file, path, QUARRY_MESH_LIMIT, job) &&
              (quarry_mesh_decode_copyright(notice, quarry_span_of(&file), job) ||
               quarry_blame(job, path));
    quarry_bytes_free(&file);
    return ok;
}
