#include "base/options.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool is_within_range(const quarry_option *option, float value) {
    if (!quarry_option_has_range(option))
        return isfinite(value);
    return value >= (float)option->min && value <= (float)option->max;
}

static int find_choice(const quarry_option *option, const char *word, size_t word_length) {
    for (int place = 0; place < quarry_option_choice_count(option); place++) {
        int length;
        const char *choice = quarry_option_choice(option, place, &length);
        if ((size_t)length == word_length && strncasecmp(choice, word, word_length) == 0)
            return place;
    }
    return -1;
}

static bool parse_set(const quarry_option *option, const char *text, uint32_t *bits) {
    *bits = 0;
    if (strcasecmp(text, "none") == 0)
        return true;
    for (text += strspn(text, ", "); *text; text += strspn(text, ", ")) {
        size_t length = strcspn(text, ", ");
        int place = find_choice(option, text, length);
        if (place < 0)
            return false;
        *bits |= 1U << place;
        text += length;
    }
    return *bits != 0;
}

static bool parse_colors(const char *text, quarry_numbers *colors) {
    for (colors->count = 0; colors->count + 3 <= (int)QUARRY_COUNT(colors->values); text++) {
        text += strspn(text, " ");
        text += *text == '#';
        int digits = (int)strspn(text, "0123456789abcdefABCDEF");
        if ((text[digits] && text[digits] != ',') || (digits != 3 && digits != 6))
            return false;
        unsigned long packed = strtoul(text, NULL, 16);
        int bits = 4 * digits / 3;
        unsigned long full = (1UL << bits) - 1;
        for (int i = 0; i < 3; i++)
            colors->values[colors->count++] =
                (float)(packed >> (2 - i) * bits & full) / (float)full;
        text += digits;
        if (!*text)
            return true;
    }
    return false;
}

static bool parse_list_of_numbers(const char *text, quarry_numbers *numbers) {
    double values[QUARRY_COUNT(numbers->values)];
    numbers->count = quarry_parse_numbers(text, values, QUARRY_COUNT(values));
    for (int i = 0; i < numbers->count; i++)
        numbers->values[i] = (float)values[i];
    return numbers->count > 0;
}

static bool parse_whole(const char *text, double most, double *value) {
    return quarry_parse_numbers(text, value, 1) == 1 && *value == floor(*value) &&
           fabs(*value) <= most;
}

static bool parse_size(const char *text, int *sides) {
    for (int i = 0; i < 2; i++) {
        char *end;
        long side = strtol(text, &end, 10);
        if (end == text || labs(side) > INT32_MAX || (i == 0 ? !strspn(end, "xX,") : *end))
            return false;
        sides[i] = (int)side;
        text = end + 1;
    }
    return true;
}

static bool parse(const quarry_option *option, void *member, const char *text) {
    double value = 0.0;
    switch (option->type) {
    case QUARRY_OPTION_FLAG:
        *(bool *)member = strcasecmp(text, "true") == 0;
        return *(bool *)member || strcasecmp(text, "false") == 0;
    case QUARRY_OPTION_INTEGER:
        if (!parse_whole(text, INT32_MAX, &value))
            return false;
        *(int *)member = (int)value;
        return true;
    case QUARRY_OPTION_SEED:
        if (!parse_whole(text, UINT32_MAX, &value) || value < 0.0)
            return false;
        *(uint32_t *)member = (uint32_t)value;
        return true;
    case QUARRY_OPTION_NUMBER:
        if (quarry_parse_numbers(text, &value, 1) != 1)
            return false;
        *(float *)member = (float)value;
        return true;
    case QUARRY_OPTION_NUMBERS:
        return parse_list_of_numbers(text, member);
    case QUARRY_OPTION_COLOR:
        return parse_colors(text, member);
    case QUARRY_OPTION_SIZE:
        return parse_size(text, member);
    case QUARRY_OPTION_CHOICE:
        *(int *)member = find_choice(option, text, strlen(text));
        return true;
    case QUARRY_OPTION_SET:
        return parse_set(option, text, member);
    case QUARRY_OPTION_TEXT:
    case QUARRY_OPTION_PATH:
        *(const char **)member = text;
        return true;
    case QUARRY_OPTION_LIST: {
        quarry_text_list *list = member;
        if (list->count >= (int)QUARRY_COUNT(list->items))
            return false;
        list->items[list->count++] = text;
        return true;
    }
    }
    return false;
}

static void set_auto(const quarry_option *option, void *member) {
    switch (option->type) {
    case QUARRY_OPTION_FLAG:
        *(bool *)member = false;
        break;
    case QUARRY_OPTION_INTEGER:
    case QUARRY_OPTION_SIZE:
    case QUARRY_OPTION_CHOICE:
        *(int *)member = -1;
        break;
    case QUARRY_OPTION_SEED:
        *(uint32_t *)member = 0;
        break;
    case QUARRY_OPTION_SET:
        *(uint32_t *)member = UINT32_MAX;
        break;
    case QUARRY_OPTION_NUMBER:
        *(float *)member = NAN;
        break;
    case QUARRY_OPTION_NUMBERS:
    case QUARRY_OPTION_COLOR:
        *(quarry_numbers *)member = (quarry_numbers){0};
        break;
    case QUARRY_OPTION_TEXT:
    case QUARRY_OPTION_PATH:
        *(const char **)member = NULL;
        break;
    case QUARRY_OPTION_LIST:
        *(quarry_text_list *)member = (quarry_text_list){0};
        break;
    }
}

static bool are_valid_numbers(const quarry_option *option, const quarry_numbers *numbers) {
    quarry_option colors = {
        .max = 1.0, .count = option->count ? 3 * option->count : 3, .fewest = 3};
    if (option->type == QUARRY_OPTION_COLOR) {
        if (numbers->count % 3 != 0)
            return false;
        option = &colors;
    }
    int fewest = option->fewest ? option->fewest : option->count;
    if (numbers->count < fewest || numbers->count > option->count)
        return false;
    for (int i = 0; i < numbers->count; i++) {
        if (!is_within_range(option, numbers->values[i]))
            return false;
    }
    return true;
}

static bool is_valid_list(const quarry_text_list *list) {
    if (list->count < 0 || list->count > (int)QUARRY_COUNT(list->items))
        return false;
    for (int i = 0; i < list->count; i++) {
        if (!list->items[i])
            return false;
    }
    return true;
}

static bool is_valid_integer(const quarry_option *option, int value) {
    return !quarry_option_has_range(option) || (value >= option->min && value <= option->max);
}

static bool is_valid(const quarry_option *option, const void *member) {
    switch (option->type) {
    case QUARRY_OPTION_INTEGER:
        return is_valid_integer(option, *(const int *)member);
    case QUARRY_OPTION_SIZE:
        return is_valid_integer(option, *(const int *)member) &&
               is_valid_integer(option, ((const int *)member)[1]);
    case QUARRY_OPTION_NUMBER:
        return is_within_range(option, *(const float *)member);
    case QUARRY_OPTION_NUMBERS:
    case QUARRY_OPTION_COLOR:
        return are_valid_numbers(option, member);
    case QUARRY_OPTION_CHOICE:
        return *(const int *)member >= 0 &&
               *(const int *)member < quarry_option_choice_count(option);
    case QUARRY_OPTION_SET:
        return *(const uint32_t *)member >> quarry_option_choice_count(option) == 0 &&
               __builtin_popcount(*(const uint32_t *)member) >= option->fewest;
    case QUARRY_OPTION_TEXT:
    case QUARRY_OPTION_PATH:
        return *(const char *const *)member != NULL;
    case QUARRY_OPTION_LIST:
        return is_valid_list(member);
    default:
        return true;
    }
}

/* `typed` is NULL for a value that a program stored. */
static bool refuse(const quarry_option *option, const char *typed, quarry_job *job) {
    quarry_bytes accepted = {0};
    if (quarry_option_describe(&accepted, option, job)) {
        if (typed)
            quarry_fail(job, QUARRY_BAD_OPTION, "--%s takes %s, not \"%.80s\"%s%s", option->name,
                        accepted.data, typed, option->why ? ": " : "",
                        option->why ? option->why : "");
        else
            quarry_fail(job, QUARRY_BAD_OPTION, "%s must be %s", option->name, accepted.data);
    }
    quarry_bytes_free(&accepted);
    return false;
}

void quarry_option_reset(const quarry_option *option, void *def) {
    void *member = (char *)def + option->offset;
    set_auto(option, member);
    if (option->fallback)
        parse(option, member, option->fallback);
}

void quarry_options_reset(const quarry_option *table, void *def) {
    for (; table->name; table++)
        quarry_option_reset(table, def);
}

bool quarry_option_set(const quarry_option *option, void *def, const char *text, quarry_job *job) {
    void *member = (char *)def + option->offset;
    bool is_free_text = option->type >= QUARRY_OPTION_TEXT;
    if (!option->fallback && !is_free_text && strcasecmp(text, "auto") == 0) {
        set_auto(option, member);
        return true;
    }
    return (parse(option, member, text) && is_valid(option, member)) || refuse(option, text, job);
}

bool quarry_options_check(const quarry_option *table, const void *def, quarry_job *job) {
    for (; table->name; table++) {
        const void *member = (const char *)def + table->offset;
        if (!quarry_option_is_auto(table, def) && !is_valid(table, member))
            return refuse(table, NULL, job);
    }
    return true;
}

const quarry_option *quarry_option_find(const quarry_option_group *groups, const char *name,
                                        void **def) {
    for (; groups && groups->table; groups++) {
        for (const quarry_option *option = groups->table; option->name; option++) {
            if (strcmp(option->name, name) == 0) {
                *def = groups->def;
                return option;
            }
        }
    }
    return NULL;
}

void quarry_options_suggest(const quarry_option_group *groups, quarry_suggestion *suggestion) {
    for (; groups && groups->table; groups++) {
        for (const quarry_option *option = groups->table; option->name; option++)
            quarry_suggestion_offer(suggestion, option->name);
    }
}
