/* Options as text: their values as typed, and what they accept. */
#include "base/options.h"

#include <math.h>
#include <stdlib.h>

/* Appends the choices whose bits are set, parted by `separator`. */
static bool print_choices(quarry_bytes *text, const quarry_option *option, uint32_t bits,
                          const char *separator, quarry_job *job) {
    const char *before = "";
    for (int place = 0; place < quarry_option_choice_count(option); place++) {
        if (!(bits >> place & 1))
            continue;
        int length;
        const char *choice = quarry_option_choice(option, place, &length);
        if (!quarry_bytes_print(text, job, "%s%.*s", before, length, choice))
            return false;
        before = separator;
    }
    return true;
}

/* With the fewest digits that read back as the same float. */
static bool print_float(quarry_bytes *text, float value, quarry_job *job) {
    size_t start = text->size;
    for (int digits = 6;; digits++) {
        text->size = start;
        if (!quarry_bytes_print(text, job, "%.*g", digits, value))
            return false;
        if (digits == 9 || strtof_l((char *)text->data + start, NULL, quarry_c_locale()) == value)
            return true;
    }
}

static bool print_numbers(quarry_bytes *text, const quarry_numbers *numbers, quarry_job *job) {
    for (int i = 0; i < numbers->count; i++) {
        if (!quarry_bytes_append(text, ",", i > 0, job) ||
            !print_float(text, numbers->values[i], job))
            return false;
    }
    return true;
}

static bool print_colors(quarry_bytes *text, const quarry_numbers *colors, quarry_job *job) {
    bool ok = true;
    for (int i = 0; ok && i < colors->count; i++) {
        const char *start = i == 0 ? "#" : (i % 3 == 0 ? ",#" : "");
        ok = quarry_bytes_print(text, job, "%s%02lx", start, lroundf(colors->values[i] * 255.0f));
    }
    return ok;
}

bool quarry_option_format(quarry_bytes *text, const quarry_option *option, const void *def,
                          quarry_job *job) {
    const void *member = (const char *)def + option->offset;
    if (quarry_option_is_auto(option, def))
        return quarry_bytes_print(text, job, "auto");
    switch (option->type) {
    case QUARRY_OPTION_FLAG:
        return quarry_bytes_print(text, job, "%s", *(const bool *)member ? "true" : "false");
    case QUARRY_OPTION_INTEGER:
        return quarry_bytes_print(text, job, "%d", *(const int *)member);
    case QUARRY_OPTION_SEED:
        return quarry_bytes_print(text, job, "%u", *(const uint32_t *)member);
    case QUARRY_OPTION_NUMBER:
        return print_float(text, *(const float *)member, job);
    case QUARRY_OPTION_NUMBERS:
        return print_numbers(text, member, job);
    case QUARRY_OPTION_COLOR:
        return print_colors(text, member, job);
    case QUARRY_OPTION_SIZE:
        return quarry_bytes_print(text, job, "%dx%d", *(const int *)member,
                                  ((const int *)member)[1]);
    case QUARRY_OPTION_CHOICE:
        return print_choices(text, option, 1U << *(const int *)member, "", job);
    case QUARRY_OPTION_SET:
        if (*(const uint32_t *)member == 0)
            return quarry_bytes_print(text, job, "none");
        return print_choices(text, option, *(const uint32_t *)member, ",", job);
    default:
        return quarry_bytes_print(text, job, "%s", *(const char *const *)member);
    }
}

static bool describe_kind(quarry_bytes *text, const quarry_option *option, quarry_job *job) {
    static const char *const plain_kinds[] = {
        [QUARRY_OPTION_FLAG] = "true or false",
        [QUARRY_OPTION_INTEGER] = "a whole number",
        [QUARRY_OPTION_SEED] = "a whole number from 0 to 4294967295",
        [QUARRY_OPTION_NUMBER] = "a number",
        [QUARRY_OPTION_COLOR] = "a colour such as #f2ede4",
        [QUARRY_OPTION_SIZE] = "a size such as 800x600, each side",
        [QUARRY_OPTION_TEXT] = "text",
        [QUARRY_OPTION_PATH] = "a path",
        [QUARRY_OPTION_LIST] = "up to 32 values, one with each use",
    };
    if (option->type == QUARRY_OPTION_COLOR && option->count > 1)
        return quarry_bytes_print(text, job, "1 to %d colours such as #c98,#753", option->count);
    switch (option->type) {
    case QUARRY_OPTION_NUMBERS:
        return (!option->fewest || quarry_bytes_print(text, job, "%d to ", option->fewest)) &&
               quarry_bytes_print(text, job, "%d comma-separated numbers", option->count);
    case QUARRY_OPTION_CHOICE:
        return quarry_bytes_print(text, job, "one of ") &&
               print_choices(text, option, UINT32_MAX, ", ", job);
    case QUARRY_OPTION_SET:
        return quarry_bytes_print(text, job, "%sany of ", option->fewest ? "" : "none, or ") &&
               print_choices(text, option, UINT32_MAX, ",", job);
    default:
        return quarry_bytes_print(text, job, "%s", plain_kinds[option->type]);
    }
}

bool quarry_option_describe(quarry_bytes *text, const quarry_option *option, quarry_job *job) {
    return describe_kind(text, option, job) &&
           (!quarry_option_has_range(option) ||
            quarry_bytes_print(text, job, " from %.10g to %.10g", option->min, option->max));
}
