/* The frame around every command: find it, read its options, run it and report the outcome. */
#include "cli/flags.h"
#include "cli/help.h"
#include "cli/terminal.h"
#include "formats/codecs/image_file.h"
#include "system/file_log.h"
#include "system/process.h"

#include <string.h>

enum {
    EXIT_FAILED = 1,
    EXIT_USAGE = 2,
};

typedef struct {
    quarry_frame_options options;
    quarry_job job;
    quarry_file_log file_log;
} frame;

static bool save_picture(void *user, const char *name, const uint8_t *rgba, int width, int height) {
    frame *self = user;
    quarry_image image = {width, height, (quarry_rgba *)rgba};
    quarry_bytes path = {0};
    bool ok = quarry_bytes_print(&path, &self->job, "%s/%s.png", self->options.explain, name) &&
              quarry_image_write(&image, (char *)path.data, &self->job);
    quarry_bytes_free(&path);
    return ok;
}

static bool run_with_options(const quarry_command *command, frame *self, quarry_run *run) {
    if (self->options.help)
        return quarry_print_help(command, &self->job);

    quarry_terminal_attach(&self->job, run->quiet);
    self->job.threads = quarry_max(self->options.threads, 0);
    self->job.allowed_folder = self->options.allowed_folder;
    self->job.force = self->options.force;
    self->file_log.output = self->options.output;
    self->job.user = self;
    if (self->options.explain)
        self->job.explain = save_picture;

    bool ok = command->run(run);
    quarry_terminal_clear();
    /* A batch that fails in part still reports the rest. */
    if (run->json && (ok || json_object_size(run->report) > 0)) {
        json_dumpf(run->report, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
        putchar('\n');
    }
    return ok;
}

static int run_command(const quarry_command *command, int count, const char **words) {
    frame self = {.job = quarry_default_job()};
    self.job.file_log = &self.file_log;
    quarry_run run = {.job = &self.job, .report = json_object()};
    quarry_scratch texts = {0};
    bool ok = quarry_flags_read(command, count, words, &self.options, &run, &texts) &&
              run_with_options(command, &self, &run);
    if (ok && fflush(stdout) != 0)
        ok = quarry_fail(&self.job, QUARRY_IO_ERROR, "can't write to standard output");
    json_decref(run.report);
    quarry_scratch_free(&texts);
    quarry_file_log_release(&self.file_log);
    if (ok)
        return 0;

    if (self.job.status == QUARRY_NO_MEMORY)
        quarry_explain_no_memory(&self.job);
    quarry_terminal_print("quarry", self.job.message);
    if (self.job.status != QUARRY_BAD_OPTION)
        return EXIT_FAILED;
    fprintf(stderr, "Try `quarry %s --help`.\n", command->name);
    return EXIT_USAGE;
}

static int run_named(const char *name, int count, const char **words) {
    quarry_suggestion suggestion = {.typed = name};
    for (const quarry_command *const *command = quarry_commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0)
            return run_command(*command, count, words);
        quarry_suggestion_offer(&suggestion, (*command)->name);
    }
    fprintf(stderr, "quarry: unknown command \"%s\"", name);
    if (suggestion.closest)
        fprintf(stderr, "; did you mean \"%s\"?", suggestion.closest);
    fputs("\nTry `quarry --help`.\n", stderr);
    return EXIT_USAGE;
}

int main(int count, char **words) {
    if (count < 2) {
        quarry_print_overview(stderr);
        return EXIT_USAGE;
    }
    const char *first = words[1];
    if (strcmp(first, "--version") == 0) {
        puts("quarry " QUARRY_VERSION);
        return 0;
    }
    if (strcmp(first, "help") != 0 && strcmp(first, "--help") != 0 && strcmp(first, "-h") != 0)
        return run_named(first, count - 1, (const char **)words + 1);
    if (count > 2)
        return run_named(words[2], 2, (const char *[]){words[2], "--help", NULL});
    quarry_print_overview(stdout);
    return 0;
}
