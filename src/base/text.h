/* Reading what users type, the same in every locale. */
#pragma once

#include <locale.h>
#include <stdbool.h>
#include <stddef.h>

locale_t quarry_c_locale(void);

/* Reads finite numbers parted by commas. Returns how many, or -1 if the text holds anything else
 * or more than `most`. */
int quarry_parse_numbers(const char *text, double *values, int most);

/* Whether `text` ends in `ending`, in any letter case. */
bool quarry_ends_with(const char *text, const char *ending);

/* Undoes a URL's %XX in place. Returns the length, which passes any %00. */
size_t quarry_percent_decode(char *text);

/* Keeps the candidate that a mistyped word most likely meant. Starts as {.typed = word}. */
typedef struct {
    const char *typed;
    const char *closest; /* NULL while nothing is close */
    int distance;
} quarry_suggestion;

void quarry_suggestion_offer(quarry_suggestion *suggestion, const char *candidate);
