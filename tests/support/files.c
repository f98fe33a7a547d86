#include "support/files.h"

#include "formats/codecs/image_file.h"
#include "formats/common/limits.h"

#include <dirent.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char root[] = "/tmp/quarry-test-XXXXXX";
static char notes[4096];

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

static void remove_root(void) {
    nftw(root, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
}

const char *temporary_folder(void) {
    if (!quarry_is_folder(root)) {
        assert_non_null(mkdtemp(root));
        atexit(remove_root);
    }
    return root;
}

void enter_empty_folder(void) {
    char name[] = "case-XXXXXX";
    assert_int_equal(chdir(temporary_folder()), 0);
    assert_non_null(mkdtemp(name));
    assert_int_equal(chdir(name), 0);
}

void save_bytes(const char *path, const void *data, size_t size) {
    quarry_job job = quarry_default_job();
    /* Replacing a file would wait for the disk. */
    unlink(path);
    assert_ok(quarry_file_write(path, data, size, &job), &job);
}

void save_text(const char *path, const char *text) {
    save_bytes(path, text, strlen(text));
}

void save_png(const char *path, quarry_rgba color) {
    quarry_job job = quarry_default_job();
    assert_ok(quarry_image_write(&(quarry_image){1, 1, &color}, path, &job), &job);
}

void assert_file_holds(const char *path, const char *text) {
    quarry_job job = quarry_default_job();
    quarry_bytes bytes;
    assert_ok(quarry_file_read(&bytes, path, QUARRY_ANY_SIZE, &job), &job);
    assert_string_equal(bytes.data, text);
    quarry_bytes_free(&bytes);
}

int count_entries(const char *folder) {
    DIR *stream = opendir(folder);
    assert_non_null(stream);
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(stream));)
        count += strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
    closedir(stream);
    return count;
}

static void gather_note(void *user, bool warning, const char *sentence) {
    (void)user;
    size_t length = strlen(notes);
    snprintf(notes + length, sizeof notes - length, "%s%s\n", warning ? "warning: " : "", sentence);
}

quarry_job noting_job(void) {
    notes[0] = '\0';
    quarry_job job = quarry_default_job();
    job.note = gather_note;
    return job;
}

const char *job_notes(void) {
    return notes;
}

quarry_mesh read_mesh(const char *path) {
    quarry_job job = noting_job();
    quarry_mesh mesh;
    assert_ok(quarry_mesh_read(&mesh, path, &job), &job);
    return mesh;
}

quarry_mesh read_mesh_text(const char *name, const char *text) {
    quarry_job job = noting_job();
    quarry_mesh mesh;
    assert_ok(quarry_mesh_decode(&mesh, NULL, quarry_span_of_text(text), name, ".", &job), &job);
    return mesh;
}

void check_refused(const char *name, quarry_span bytes, quarry_status status, const char *words,
                   const char *file, int line) {
    quarry_job job = quarry_default_job();
    quarry_mesh mesh;
    long before = quarry_live_allocations();
    bool ok = quarry_mesh_decode(&mesh, NULL, bytes, name, ".", &job);
    bool names_file = strncmp(job.message, name, strlen(name)) == 0;
    check_failure(ok, &job, status, words, file, line);
    assert_true(names_file);
    assert_int_equal(quarry_live_allocations(), before);
}

void assert_same_triangles(const quarry_mesh *mesh, const quarry_mesh *expected) {
    assert_int_equal(mesh->triangle_count, expected->triangle_count);
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        assert_true(glms_vec3_eqv(mesh->positions[mesh->indices[i]],
                                  expected->positions[expected->indices[i]]));
}

bool attempt_to_read_mesh(void *path, quarry_job *job) {
    quarry_mesh mesh;
    bool ok = quarry_mesh_read(&mesh, path, job);
    quarry_mesh_release(&mesh);
    return ok;
}
