#include "support/files.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static bool stage_text(quarry_outputs *outputs, const char *name, const char *text,
                       quarry_job *job) {
    job->force = true;
    return quarry_outputs_add_in(outputs, "site", name, text, strlen(text), job);
}

static void make_old_site(void) {
    enter_empty_folder();
    save_text("site/index.html", "old page");
    save_text("site/scene.glb", "old scene");
    save_text("site/CNAME", "the user's own");
}

static void assert_old_site(void) {
    assert_file_holds("site/index.html", "old page");
    assert_file_holds("site/scene.glb", "old scene");
    assert_file_holds("site/CNAME", "the user's own");
}

TEST(what_cannot_be_read_is_named) {
    enter_empty_folder();
    quarry_job job = quarry_default_job();
    quarry_bytes bytes;
    save_text("empty", "");
    save_text("folder/five", "12345");
    assert_int_equal(mkfifo("pipe", S_IRWXU), 0);
    assert_fails(quarry_file_read(&bytes, "absent", QUARRY_ANY_SIZE, &job), &job, QUARRY_IO_ERROR,
                 "absent: no such file");
    assert_fails(quarry_file_read(&bytes, "empty", QUARRY_ANY_SIZE, &job), &job, QUARRY_BAD_FILE,
                 "is empty");
    assert_fails(quarry_file_read(&bytes, "empty/x", QUARRY_ANY_SIZE, &job), &job, QUARRY_IO_ERROR,
                 "be read");
    assert_fails(quarry_file_read(&bytes, "folder", QUARRY_ANY_SIZE, &job), &job, QUARRY_IO_ERROR,
                 "a folder");
    assert_fails(quarry_file_read(&bytes, "pipe", QUARRY_ANY_SIZE, &job), &job, QUARRY_IO_ERROR,
                 "a pipe");
    assert_fails(quarry_file_read(&bytes, "folder/five", (quarry_size_limit){4, "a word"}, &job),
                 &job, QUARRY_TOO_LARGE, "limit of 4 bytes for a word");
    assert_null(bytes.data);
}

TEST(outputs_appear_together_and_leave_other_files) {
    make_old_site();
    chmod("site/index.html", S_IRUSR | S_IWUSR);
    quarry_job job = quarry_default_job();
    quarry_outputs outputs = {0};
    assert_ok(stage_text(&outputs, "index.html", "new page", &job), &job);
    assert_ok(stage_text(&outputs, "maps/new.png", "new map", &job), &job);
    assert_old_site();
    assert_false(quarry_is_folder("site/maps"));

    assert_ok(quarry_outputs_commit(&outputs, &job), &job);
    assert_file_holds("site/index.html", "new page");
    assert_file_holds("site/maps/new.png", "new map");
    assert_file_holds("site/CNAME", "the user's own");
    assert_int_equal(count_entries("site"), 5);
    struct stat status;
    assert_int_equal(stat("site/index.html", &status), 0);
    assert_int_equal(status.st_mode & ACCESSPERMS, S_IRUSR | S_IWUSR);
}

TEST(a_full_disk_leaves_the_previous_site_whole) {
    make_old_site();
    quarry_job job = quarry_default_job();
    quarry_outputs outputs = {0};
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){10, usual.rlim_max});
    bool first = stage_text(&outputs, "index.html", "new page", &job);
    bool second = stage_text(&outputs, "scene.glb", "more than there is room for", &job);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_true(first);
    assert_fails(second, &job, QUARRY_IO_ERROR, "site/scene.glb: can't be written");
    quarry_outputs_release(&outputs);
    assert_old_site();
    assert_int_equal(count_entries("site"), 3);
}

TEST(a_kill_leaves_the_previous_site_whole_and_the_next_run_tidies_up) {
    make_old_site();
    quarry_job job = quarry_default_job();
    pid_t child = fork();
    if (child == 0) {
        quarry_outputs outputs = {0};
        stage_text(&outputs, "index.html", "new page", &job);
        raise(SIGKILL);
    }
    assert_int_equal(waitpid(child, NULL, 0), child);
    assert_old_site();
    assert_int_equal(count_entries("site"), 4);
    save_text("site/index.html", "later page");
    assert_int_equal(count_entries("site"), 3);
}

static bool cancel(void *user, const char *stage, float done) {
    (void)user;
    (void)stage;
    (void)done;
    return false;
}

TEST(cancelling_leaves_the_previous_file) {
    make_old_site();
    quarry_job job = quarry_default_job();
    job.progress = cancel;
    assert_fails(quarry_file_write("site/scene.glb", "new", 3, &job), &job, QUARRY_CANCELLED, "");
    assert_old_site();
    assert_int_equal(count_entries("site"), 3);
}

TEST(a_commit_that_fails_is_taken_back) {
    make_old_site();
    quarry_job job = quarry_default_job();
    quarry_outputs outputs = {0};
    assert_ok(stage_text(&outputs, "index.html", "new page", &job), &job);
    assert_ok(stage_text(&outputs, "quarry.js", "new script", &job), &job);
    assert_ok(stage_text(&outputs, "poster.webp", "new poster", &job), &job);
    assert_int_equal(mkdir("site/poster.webp", S_IRWXU), 0);
    assert_fails(quarry_outputs_commit(&outputs, &job), &job, QUARRY_IO_ERROR, "poster.webp");
    assert_old_site();
    assert_int_equal(count_entries("site"), 4);
}

TEST(outputs_are_checked_before_any_work) {
    make_old_site();
    quarry_job job = quarry_default_job();
    assert_int_equal(mkfifo("pipe", S_IRWXU), 0);
    assert_ok(quarry_check_output_file("new/deeper/a.glb", &job), &job);
    assert_ok(quarry_check_output_folder("new/deeper/", &job), &job);
    assert_ok(quarry_check_output_folder("site", &job), &job);
    assert_false(quarry_is_folder("new"));
    assert_fails(quarry_check_output_file("site", &job), &job, QUARRY_IO_ERROR, "is a folder");
    assert_fails(quarry_check_output_file("pipe", &job), &job, QUARRY_IO_ERROR, "a pipe");
    assert_fails(quarry_check_output_file("", &job), &job, QUARRY_BAD_OPTION, "empty");
    assert_fails(quarry_check_output_file("site/CNAME/a", &job), &job, QUARRY_IO_ERROR, "written");
    assert_fails(quarry_check_output_folder("site/CNAME/", &job), &job, QUARRY_IO_ERROR, "way");
}

TEST(an_input_is_not_overwritten_under_any_name) {
    enter_empty_folder();
    quarry_job job = quarry_default_job();
    save_text("in/a.obj", "input");
    assert_int_equal(symlink("in/a.obj", "soft.obj"), 0);
    assert_int_equal(link("in/a.obj", "hard.obj"), 0);
    const char *names[] = {"in/a.obj", "./in/../in/a.obj", "soft.obj", "hard.obj"};
    for (size_t i = 0; i < QUARRY_COUNT(names); i++)
        assert_fails(quarry_check_mesh_output(names[i], "in/a.obj", &job), &job, QUARRY_IO_ERROR,
                     "overwrite the input");
    assert_ok(quarry_check_mesh_output("in/b.OBJ", "in/a.obj", &job), &job);
    assert_fails(quarry_check_mesh_output("b.fbx", NULL, &job), &job, QUARRY_BAD_OPTION, ".glb");
}

static void assert_path(char *path, const char *expected) {
    assert_string_equal(path, expected);
    quarry_free(path);
}

TEST(paths_are_taken_apart_and_joined) {
    quarry_job job = quarry_default_job();
    assert_string_equal(quarry_path_extension("a.b/c.tar.GZ"), ".GZ");
    assert_string_equal(quarry_path_extension("a.b/c"), "");
    assert_path(quarry_path_folder("a//b/", &job), "a");
    assert_path(quarry_path_folder("b", &job), ".");
    assert_path(quarry_path_folder("/b", &job), "/");
    assert_path(quarry_path_join("a/", "b", &job), "a/b");
    assert_path(quarry_path_join("a", "/b", &job), "/b");
    assert_path(quarry_path_with_ending("a.b/c.obj", "_low.glb", &job), "a.b/c_low.glb");
    assert_true(quarry_is_mesh_name("A SCAN.PLY"));
    assert_false(quarry_is_mesh_name("a.mtl"));
}

TEST(a_listing_is_sorted_and_leaves_out_hidden_names) {
    make_old_site();
    save_text("site/.hidden", "x");
    save_text("site2/a", "x");
    quarry_job job = quarry_default_job();
    quarry_listing listing;
    assert_ok(quarry_list_folder(&listing, "site", &job), &job);
    assert_int_equal(listing.count, 3);
    assert_string_equal(listing.names[0], "CNAME");
    assert_string_equal(listing.names[2], "scene.glb");
    quarry_listing_release(&listing);
    assert_fails(quarry_list_folder(&listing, "absent", &job), &job, QUARRY_IO_ERROR, "absent");
    assert_true(quarry_path_is_inside("site/CNAME", "site/"));
    assert_false(quarry_path_is_inside("site2/a", "site"));
}

static bool attempt_to_write_and_list(void *context, quarry_job *job) {
    (void)context;
    quarry_listing listing = {0};
    bool ok =
        quarry_list_folder(&listing, "site", job) && quarry_file_write("site/a/b/new", "x", 1, job);
    quarry_listing_release(&listing);
    assert_int_equal(count_entries("site"), ok ? 4 : 3);
    return ok;
}

TEST(running_out_of_memory_leaves_nothing_behind) {
    make_old_site();
    assert_survives_no_memory(attempt_to_write_and_list, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_cannot_be_read_is_named),
        cmocka_unit_test(outputs_appear_together_and_leave_other_files),
        cmocka_unit_test(a_full_disk_leaves_the_previous_site_whole),
        cmocka_unit_test(a_kill_leaves_the_previous_site_whole_and_the_next_run_tidies_up),
        cmocka_unit_test(cancelling_leaves_the_previous_file),
        cmocka_unit_test(a_commit_that_fails_is_taken_back),
        cmocka_unit_test(outputs_are_checked_before_any_work),
        cmocka_unit_test(an_input_is_not_overwritten_under_any_name),
        cmocka_unit_test(paths_are_taken_apart_and_joined),
        cmocka_unit_test(a_listing_is_sorted_and_leaves_out_hidden_names),
        cmocka_unit_test(running_out_of_memory_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
