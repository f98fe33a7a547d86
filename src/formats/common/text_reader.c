#include "formats/common/text_reader.h"

#include "formats/common/decimal.h"

#include <math.h>
#include <stdlib.h>

enum {
    LONGEST_QUOTE = 40,
};

#define DIGITS_CEILING ((int64_t)1 << 56)

static bool ends_line(uint8_t byte) {
    return byte == '\n' || byte == '\r';
}

static bool is_digit(uint8_t byte) {
    return byte >= '0' && byte <= '9';
}

quarry_text quarry_text_start(quarry_span file) {
    file = quarry_span_without_bom(file);
    return (quarry_text){file.data, file.data + file.size, 1};
}

static void pass_line_end(quarry_text *text) {
    if (*text->at++ == '\r' && text->at < text->end && *text->at == '\n')
        text->at++;
    text->line++;
}

/* The line ending that the backslash at `at` cancels, or NULL. */
static const uint8_t *continued_line_end(const uint8_t *at, const uint8_t *end) {
    if (*at++ != '\\')
        return NULL;
    while (at < end && (*at == ' ' || *at == '\t'))
        at++;
    return at < end && ends_line(*at) ? at : NULL;
}

static bool ends_word(const uint8_t *at, const uint8_t *end) {
    return at == end || *at <= ' ' || *at == '#' || continued_line_end(at, end);
}

bool quarry_text_ends_word(const quarry_text *text) {
    return ends_word(text->at, text->end);
}

/* A terminal's colour code, such as ESC [ 1 ; 31 m, in text that was saved from one. */
static size_t color_code_size(const uint8_t *at, const uint8_t *end) {
    if (end - at < 3 || at[0] != '\033' || at[1] != '[')
        return 0;
    const uint8_t *last = at + 2;
    while (last + 1 < end && (is_digit(*last) || *last == ';'))
        last++;
    return *last == 'm' ? (size_t)(last + 1 - at) : 0;
}

static void skip_blanks(quarry_text *text) {
    while (text->at < text->end && !ends_line(*text->at)) {
        if (*text->at <= ' ') {
            size_t code = color_code_size(text->at, text->end);
            text->at += code ? code : 1;
            continue;
        }
        const uint8_t *line_end = continued_line_end(text->at, text->end);
        if (!line_end)
            return;
        text->at = line_end;
        pass_line_end(text);
    }
}

bool quarry_text_has_word(quarry_text *text) {
    skip_blanks(text);
    return text->at < text->end && !ends_line(*text->at) && *text->at != '#';
}

void quarry_text_skip_line(quarry_text *text) {
    while (text->at < text->end && !ends_line(*text->at))
        text->at++;
}

bool quarry_text_find_line(quarry_text *text) {
    while (!quarry_text_has_word(text)) {
        quarry_text_skip_line(text);
        if (text->at == text->end)
            return false;
        pass_line_end(text);
    }
    return true;
}

quarry_span quarry_text_word(quarry_text *text) {
    if (!quarry_text_has_word(text))
        return (quarry_span){text->at, 0};
    const uint8_t *start = text->at;
    while (!ends_word(text->at, text->end) || (text->at < text->end && *text->at == '#'))
        text->at++;
    return (quarry_span){start, (size_t)(text->at - start)};
}

quarry_span quarry_text_rest(quarry_text *text) {
    skip_blanks(text);
    const uint8_t *start = text->at;
    quarry_text_skip_line(text);
    const uint8_t *end = start;
    for (const uint8_t *at = start; at < text->at;) {
        size_t code = color_code_size(at, text->at);
        end = *at > ' ' ? at + 1 : end;
        at += code ? code : 1;
    }
    return (quarry_span){start, (size_t)(end - start)};
}

static uint8_t lower_case(uint8_t byte) {
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

bool quarry_word_is(quarry_span word, const char *expected) {
    for (size_t i = 0; i < word.size; i++) {
        if (!expected[i] || lower_case(word.data[i]) != lower_case((uint8_t)expected[i]))
            return false;
    }
    return expected[word.size] == '\0';
}

bool quarry_text_accept(quarry_text *text, const char *word) {
    quarry_text ahead = *text;
    if (!quarry_word_is(quarry_text_word(&ahead), word))
        return false;
    *text = ahead;
    return true;
}

bool quarry_text_digits(quarry_text *text, int64_t *value) {
    const uint8_t *at = text->at;
    bool negative = at < text->end && *at == '-';
    if (at < text->end && (*at == '-' || *at == '+'))
        at++;
    if (at == text->end || !is_digit(*at))
        return false;
    int64_t sum = 0;
    for (; at < text->end && is_digit(*at); at++)
        sum = sum < DIGITS_CEILING ? 10 * sum + (*at - '0') : DIGITS_CEILING;
    *value = negative ? -sum : sum;
    text->at = at;
    return true;
}

static bool read_number(quarry_text *text, double *value) {
    const uint8_t *end = quarry_read_double(text->at, text->end, value);
    if (!end || !ends_word(end, text->end))
        return false;
    text->at = end;
    return true;
}

/* Takes what Microsoft's C library prints for NaN and infinity: 1.#QNAN, -1.#IND, 1.#INF. */
static bool read_windows_nan(quarry_text *text, double *value) {
    const uint8_t *start = text->at + (*text->at == '-');
    if (!quarry_span_starts_with((quarry_span){start, (size_t)(text->end - start)}, "1.#"))
        return false;
    while (text->at<text->end && * text->at> ' ')
        text->at++;
    *value = NAN;
    return true;
}

bool quarry_text_number(quarry_text *text, double *value) {
    return quarry_text_has_word(text) &&
           (read_windows_nan(text, value) || read_number(text, value));
}

int quarry_text_numbers(quarry_text *text, double *values, int most) {
    int count = 0;
    while (count < most && quarry_text_number(text, &values[count]))
        count++;
    return count;
}

bool quarry_text_fail(quarry_text *text, const char *expected, quarry_job *job) {
    size_t line = text->line;
    quarry_span word = quarry_text_word(text);
    if (word.size == 0 && !quarry_text_find_line(text))
        return quarry_fail_damaged(job, "the file is cut off at line %zu, where %s should be", line,
                                   expected);
    if (word.size == 0)
        return quarry_fail_damaged(job, "line %zu ends where %s should be", line, expected);

    char quote[LONGEST_QUOTE + 1] = "";
    for (size_t i = 0; i < word.size && i < LONGEST_QUOTE; i++)
        quote[i] = word.data[i] <= '~' ? (char)word.data[i] : '?';
    return quarry_fail_damaged(job, "line %zu has \"%s\" where %s should be", line, quote,
                               expected);
}

void quarry_text_warn_of_surplus(quarry_text *text, quarry_job *job) {
    if (quarry_text_find_line(text))
        quarry_warn(job, "ignored the lines from %zu on, which the file's header does not declare",
                    text->line);
}

bool quarry_append_line(quarry_bytes *file, const char *text, quarry_job *job) {
    size_t size = strlen(text);
    uint8_t *line = quarry_bytes_extend(file, size + 1, job);
    for (size_t i = 0; line && i < size; i++)
        line[i] = (uint8_t)text[i] < ' ' || (text[i] == '\\' && i + 1 == size) ? ' ' : text[i];
    if (line)
        line[size] = '\n';
    return line != NULL;
}
