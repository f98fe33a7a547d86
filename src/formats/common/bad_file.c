#include "formats/common/bad_file.h"

#include <stdarg.h>
#include <stdio.h>

bool quarry_check_not_stand_in(quarry_span file, quarry_job *job) {
    file = quarry_span_without_bom(file);
    if (quarry_span_starts_with(file, "version https://git-lfs"))
        return quarry_fail(job, QUARRY_UNSUPPORTED,
                           "this is a Git LFS pointer, not the file itself; run `git lfs pull`");
    while (file.size > 0 && file.data[0] <= ' ' && file.data[0] >= '\t')
        file = (quarry_span){file.data + 1, file.size - 1};
    static const char *const pages[] = {"<!DOCTYPE", "<!doctype", "<html", "<HTML",
                                        "<head",     "<?xml",     "<Error"};
    for (size_t i = 0; i < QUARRY_COUNT(pages); i++) {
        if (quarry_span_starts_with(file, pages[i]))
            return quarry_fail(job, QUARRY_UNSUPPORTED,
                               "this is an HTML or XML page, most likely a server's error or a "
                               "page about the file; download the file itself");
    }
    return true;
}

bool quarry_check_not_utf16(quarry_span text, quarry_job *job) {
    if (quarry_span_starts_with(text, "\xff\xfe") || quarry_span_starts_with(text, "\xfe\xff"))
        return quarry_fail(job, QUARRY_UNSUPPORTED,
                           "Quarry can't read UTF-16 text; save it as UTF-8");
    return true;
}

bool quarry_fail_damaged(quarry_job *job, const char *format, ...) {
    char cause[sizeof job->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return quarry_fail(job, QUARRY_BAD_FILE, "%s; export or download the file again", cause);
}
