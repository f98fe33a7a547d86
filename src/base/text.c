#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    LONGEST_WORD = 40
};

static locale_t c_locale;

static void make_c_locale(void) {
    /* glibc and musl hand out one static object for "C", so there is nothing to free. */
    c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

locale_t quarry_c_locale(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_c_locale);
    return c_locale;
}

int quarry_parse_numbers(const char *text, double *values, int most) {
    for (int count = 0; count < most;) {
        char *end;
        values[count] = strtod_l(text, &end, quarry_c_locale());
        if (end == text || !isfinite(values[count]))
            return -1;
        count++;
        end += strspn(end, " \t");
        if (*end != ',')
            return *end ? -1 : count;
        text = end + 1;
    }
    return -1;
}

bool quarry_ends_with(const char *text, const char *ending) {
    size_t text_length = strlen(text);
    size_t ending_length = strlen(ending);
    return text_length >= ending_length &&
           strcasecmp(text + text_length - ending_length, ending) == 0;
}

static int least(int a, int b) {
    return a < b ? a : b;
}

/* Levenshtein's distance, ignoring case. */
static int edit_distance(const char *from, const char *to) {
    int to_length = (int)strnlen(to, LONGEST_WORD);
    int row[LONGEST_WORD + 1];
    for (int j = 0; j <= to_length; j++)
        row[j] = j;
    for (; *from; from++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= to_length; j++) {
            bool differs = tolower((unsigned char)*from) != tolower((unsigned char)to[j - 1]);
            int best = least(diagonal + differs, least(row[j], row[j - 1]) + 1);
            diagonal = row[j];
            row[j] = best;
        }
    }
    return row[to_length];
}

void quarry_suggestion_offer(quarry_suggestion *suggestion, const char *candidate) {
    int distance = edit_distance(suggestion->typed, candidate);
    bool close = distance <= 1 + (int)strlen(candidate) / 4;
    if (close && (!suggestion->closest || distance < suggestion->distance)) {
        suggestion->closest = candidate;
        suggestion->distance = distance;
    }
}

size_t quarry_percent_decode(char *text) {
    size_t length = 0;
    for (const char *at = text; *at; at++) {
        if (at[0] == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            text[length++] = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        } else {
            text[length++] = *at;
        }
    }
    text[length] = '\0';
    return length;
}
