/* Files for tests, in a working folder that is removed at exit. */
#pragma once

#include "formats/mesh/mesh_file.h"
#include "support/check.h"

const char *temporary_folder(void);

/* Makes a new, empty folder the working one. */
void enter_empty_folder(void);

void save_bytes(const char *path, const void *data, size_t size);
void save_text(const char *path, const char *text);
/* A PNG of one pixel. */
void save_png(const char *path, quarry_rgba color);

void assert_file_holds(const char *path, const char *text);
/* Counts hidden names too. */
int count_entries(const char *folder);

/* A job whose notes and warnings gather in job_notes(), which this empties. */
quarry_job noting_job(void);
const char *job_notes(void);
#define assert_noted(words) assert_non_null(strstr(job_notes(), (words)))

/* Both must succeed, and leave what was said in job_notes(). */
quarry_mesh read_mesh(const char *path);
quarry_mesh read_mesh_text(const char *name, const char *text);

#define assert_refused(name, text, status, words)                                                  \
    check_refused((name), quarry_span_of_text(text), (status), (words), __FILE__, __LINE__)
#define assert_bytes_refused(name, bytes, status, words)                                           \
    check_refused((name), (bytes), (status), (words), __FILE__, __LINE__)
void check_refused(const char *name, quarry_span bytes, quarry_status status, const char *words,
                   const char *file, int line);

/* Each triangle must have the same corners, bit for bit, in the same order. */
void assert_same_triangles(const quarry_mesh *mesh, const quarry_mesh *expected);
#define assert_vec3_near(value, x, y, z)                                                           \
    assert_near(glms_vec3_distance((value), quarry_vec3((x), (y), (z))), 0, 1e-5)

/* For assert_survives_no_memory, with a path for its context. */
bool attempt_to_read_mesh(void *path, quarry_job *job);
