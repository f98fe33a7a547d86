#include "support.h"

#include "formats/editing/edit.h"
#include "formats/mesh/mesh_file.h"
#include "geometry/mesh/edit.h"

/* Makes a vertex that the file has not, and changes a triangle, so that nodes are written anew. */
static bool disturb(void *user, quarry_surface *surface, quarry_job *job) {
    (void)user;
    (void)job;
    quarry_mesh *mesh = &surface->mesh;
    quarry_mesh_mix_vertices(mesh, mesh->indices[0], mesh->indices[0], mesh->indices[1], 0.25f);
    quarry_flip_triangle(mesh->indices, 0);
    return true;
}

/* A document that can be kept gives a GLB that can be opened again. */
static bool keep_document(quarry_span file, bool edits, quarry_job *job) {
    quarry_document document;
    quarry_bytes written = {0};
    quarry_gltf again = {0};
    bool ok = quarry_document_open(&document, file, NULL, job) &&
              (!edits || quarry_document_edit(&document, disturb, NULL, job)) &&
              quarry_document_finish(&document, &written, job);
    REQUIRE(!ok || quarry_gltf_parse(&again, quarry_span_of(&written), NULL, job));
    quarry_gltf_release(&again);
    quarry_bytes_free(&written);
    quarry_document_release(&document);
    return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    quarry_job job = fuzz_begin();
    quarry_bytes file = fuzz_as_glb((quarry_span){data, size});
    quarry_span bytes = quarry_span_of(&file);
    bool ok = fuzz_mesh(bytes, "input.glb", NULL, &job);
    for (int edits = 0; edits < 2 && quarry_is_gltf(bytes); edits++) {
        quarry_job own = quarry_default_job();
        REQUIRE(keep_document(bytes, edits, &own) == (own.status == QUARRY_OK));
    }
    quarry_bytes_free(&file);
    return fuzz_end(ok, &job);
}
