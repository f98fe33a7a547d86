/* Words and numbers of the text formats. Any line ending is taken, a backslash continues a line, a
 * terminal's colour code is a blank, and a # at the start of a word begins a comment. Only
 * quarry_text_find_line moves to another line. */
#pragma once

#include "formats/common/bad_file.h"
#include "system/file.h"

typedef struct {
    const uint8_t *at, *end;
    size_t line; /* from 1 */
} quarry_text;

quarry_text quarry_text_start(quarry_span file);

/* Whether a word is left on this line. */
bool quarry_text_has_word(quarry_text *text);

bool quarry_text_ends_word(const quarry_text *text);

/* Moves to the next word, on this line or a later one. False at the end of the text. */
bool quarry_text_find_line(quarry_text *text);
void quarry_text_skip_line(quarry_text *text);

/* Both are empty at the end of a line. The rest has no blanks at its ends, and keeps any #. */
quarry_span quarry_text_word(quarry_text *text);
quarry_span quarry_text_rest(quarry_text *text);

/* In any letter case. */
bool quarry_word_is(quarry_span word, const char *expected);

/* These stay where they are unless they succeed. A number may have a decimal comma. Digits need no
 * blank after them, and saturate at a value that no count reaches. */
bool quarry_text_accept(quarry_text *text, const char *word);
bool quarry_text_number(quarry_text *text, double *value);
bool quarry_text_digits(quarry_text *text, int64_t *value);

/* Reads up to `most` numbers and returns how many. */
int quarry_text_numbers(quarry_text *text, double *values, int most);

/* Fails with the line, what was expected and what stands there. */
bool quarry_text_fail(quarry_text *text, const char *expected, quarry_job *job);

/* Warns if lines are left after all that a header declared. */
void quarry_text_warn_of_surplus(quarry_text *text, quarry_job *job);

/* Appends a user's text and a line ending, with blanks for whatever would end or continue a line.
 */
bool quarry_append_line(quarry_bytes *file, const char *text, quarry_job *job);
