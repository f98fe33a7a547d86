/* What one row of an option table says. */
#include "base/options.h"

#include <math.h>

int quarry_option_choice_count(const quarry_option *option) {
    int count = 1;
    for (const char *at = option->choices; *at; at++)
        count += *at == '|';
    return count;
}

const char *quarry_option_choice(const quarry_option *option, int place, int *length) {
    const char *choice = option->choices;
    for (; place > 0; place--)
        choice = strchr(choice, '|') + 1;
    *length = (int)strcspn(choice, "|");
    return choice;
}

bool quarry_option_is_auto(const quarry_option *option, const void *def) {
    const void *member = (const char *)def + option->offset;
    if (option->fallback)
        return false;
    switch (option->type) {
    case QUARRY_OPTION_INTEGER:
    case QUARRY_OPTION_CHOICE:
        return *(const int *)member == -1;
    case QUARRY_OPTION_SET:
        return *(const uint32_t *)member == UINT32_MAX;
    case QUARRY_OPTION_NUMBER:
        return isnan(*(const float *)member);
    case QUARRY_OPTION_NUMBERS:
    case QUARRY_OPTION_COLOR:
        return ((const quarry_numbers *)member)->count == 0;
    case QUARRY_OPTION_TEXT:
    case QUARRY_OPTION_PATH:
        return *(const char *const *)member == NULL;
    case QUARRY_OPTION_LIST:
        return ((const quarry_text_list *)member)->count == 0;
    default:
        return false;
    }
}
