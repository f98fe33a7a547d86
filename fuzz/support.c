#include "support.h"

#include "formats/gltf/glb_builder.h"
#include "formats/gltf/private.h"
#include "support/files.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static long allocations_before;

void fuzz_require(bool holds, const char *condition, const char *file, int line) {
    if (holds)
        return;
    fprintf(stderr, "%s:%d: %s does not hold\n", file, line, condition);
    abort();
}

static void ignore_note(void *user, bool warning, const char *sentence) {
    (void)user;
    (void)warning;
    REQUIRE(sentence[0] != '\0');
}

quarry_job fuzz_begin(void) {
    allocations_before = quarry_live_allocations();
    quarry_job job = quarry_default_job();
    job.threads = 1;
    job.note = ignore_note;
    return job;
}

int fuzz_end(bool ok, const quarry_job *job) {
    REQUIRE(ok == (job->status == QUARRY_OK));
    REQUIRE(ok || job->message[0] != '\0');
    REQUIRE(quarry_live_allocations() == allocations_before);
    return 0;
}

static void check_vertices(const quarry_mesh *mesh) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        REQUIRE(glms_vec3_isvalid(mesh->positions[i]));
        REQUIRE(!mesh->normals || fabsf(glms_vec3_norm(mesh->normals[i]) - 1) < 1e-3f);
        REQUIRE(!mesh->uvs || (isfinite(mesh->uvs[i].x) && isfinite(mesh->uvs[i].y)));
    }
}

static void check_references(const quarry_mesh *mesh) {
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        REQUIRE(mesh->indices[i] < mesh->vertex_count);
    for (size_t i = 0; mesh->triangle_materials && i < mesh->triangle_count; i++)
        REQUIRE(mesh->triangle_materials[i] < mesh->material_count);
    for (size_t i = 0; i < mesh->material_count; i++) {
        for (int map = 0; map < QUARRY_MAP_COUNT; map++) {
            uint32_t texture = mesh->materials[i].maps[map];
            REQUIRE(texture == QUARRY_NO_INDEX || texture < mesh->texture_count);
        }
    }
}

/* Whatever can be read can be written, and comes back as it went. */
static void check_round_trip(const quarry_mesh *mesh, quarry_job *job) {
    quarry_glb glb;
    quarry_bytes file;
    quarry_mesh again;
    REQUIRE(quarry_glb_start(&glb, false, job));
    REQUIRE(quarry_glb_add_mesh(&glb, mesh, NULL, -1, job) == 0);
    REQUIRE(quarry_glb_finish(&glb, &file, job));
    if (quarry_mesh_decode(&again, NULL, quarry_span_of(&file), "again.glb", NULL, job)) {
        REQUIRE(again.triangle_count == mesh->triangle_count);
        REQUIRE(memcmp(again.indices, mesh->indices, 3 * mesh->triangle_count * sizeof(uint32_t)) ==
                0);
    } else {
        /* Rounding to floats can take a coordinate just past the limit. */
        REQUIRE(job->status == QUARRY_TOO_LARGE);
        quarry_recover(job);
    }
    quarry_mesh_release(&again);
    quarry_bytes_free(&file);
    quarry_glb_release(&glb);
}

bool fuzz_mesh(quarry_span file, const char *name, const char *folder, quarry_job *job) {
    quarry_mesh mesh;
    quarry_point origin;
    if (!quarry_mesh_decode(&mesh, &origin, file, name, folder, job))
        return false;
    REQUIRE(mesh.triangle_count > 0);
    REQUIRE(isfinite(origin.xyz[0] + origin.xyz[1] + origin.xyz[2]));
    check_vertices(&mesh);
    check_references(&mesh);
    check_round_trip(&mesh, job);
    quarry_mesh_release(&mesh);
    return true;
}

static void append_chunk(quarry_bytes *glb, uint32_t type, const uint8_t *data, size_t size) {
    glb_chunk_header chunk = {(uint32_t)size, type};
    REQUIRE(quarry_bytes_append(glb, &chunk, sizeof chunk, NULL));
    REQUIRE(quarry_bytes_append(glb, data, size, NULL));
}

quarry_bytes fuzz_as_glb(quarry_span input) {
    quarry_bytes glb = {0};
    const uint8_t *parting = input.size > 0 ? memchr(input.data, '\0', input.size) : NULL;
    if (!parting || input.data[0] != '{') {
        REQUIRE(quarry_bytes_append(&glb, input.data, input.size, NULL));
        return glb;
    }
    size_t json_size = (size_t)(parting - input.data);
    REQUIRE(quarry_bytes_extend(&glb, sizeof(glb_header), NULL) != NULL);
    append_chunk(&glb, GLB_JSON_CHUNK, input.data, json_size);
    append_chunk(&glb, GLB_BINARY_CHUNK, parting + 1, input.size - json_size - 1);
    memcpy(glb.data, &(glb_header){GLB_MAGIC, 2, (uint32_t)glb.size}, sizeof(glb_header));
    return glb;
}

const char *fuzz_save(const char *name, quarry_span content) {
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", temporary_folder(), name);
    /* Some file systems flush a file that is emptied and written again. */
    remove(path);
    FILE *file = fopen(path, "wb");
    REQUIRE(file != NULL);
    REQUIRE(fwrite(content.data, 1, content.size, file) == content.size);
    REQUIRE(fclose(file) == 0);
    return path;
}

quarry_mesh fuzz_tetrahedra(quarry_span input, quarry_job *job) {
    static const float scales[] = {1.0f, 1e-5f, 0.37f, 1e6f};
    static const uint32_t faces[] = {0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3};
    const size_t most = 12;
    size_t count = input.size > 0 ? (input.size - 1) / 12 : 0;
    count = count < most ? count : most;
    quarry_mesh mesh;
    REQUIRE(quarry_mesh_create(&mesh, 4 * count, 4 * count, job));
    for (size_t i = 0; i < 12 * count; i++) {
        int step = input.data[1 + i] & (input.data[0] & 4 ? 3 : 255);
        mesh.positions[i / 3].raw[i % 3] = step * scales[input.data[0] % QUARRY_COUNT(scales)];
        mesh.indices[i] = (uint32_t)(i / 12 * 4) + faces[i % 12];
    }
    return mesh;
}
