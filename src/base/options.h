/* One table describes each set of options. It gives the defaults, the flags, the help, the recipe's
 * keys, the range errors and the reference page. A table ends with an entry of no name. */
#pragma once

#include "base/bytes.h"
#include "base/text.h"

/* The comments give the type of the definition's member, then what "auto" stores in it. */
typedef enum {
    QUARRY_OPTION_FLAG,    /* bool */
    QUARRY_OPTION_INTEGER, /* int; -1 */
    QUARRY_OPTION_SEED,    /* uint32_t, of any value */
    QUARRY_OPTION_NUMBER,  /* float; NaN */
    QUARRY_OPTION_NUMBERS, /* quarry_numbers, `count` of them; a count of 0 */
    QUARRY_OPTION_COLOR,   /* quarry_numbers, sRGB from 0 to 1, typed as #rrggbb; a count of 0 */
    QUARRY_OPTION_SIZE,    /* two ints in a row, typed as WxH; never "auto" */
    QUARRY_OPTION_CHOICE,  /* an enum: the place in `choices`; -1 */
    QUARRY_OPTION_SET,     /* uint32_t: a bit for each of `choices`, or "none"; UINT32_MAX */
    QUARRY_OPTION_TEXT,    /* const char *; NULL */
    QUARRY_OPTION_PATH,    /* const char *: relative to a recipe, and stored without its folder */
    QUARRY_OPTION_LIST,    /* quarry_text_list: each use adds an item */
} quarry_option_type;

typedef struct {
    const char *name; /* the flag without its dashes, and the recipe's key */
    quarry_option_type type;
    size_t offset;          /* of the member in the definition */
    const char *fallback;   /* the default as typed. With none, the option may also be "auto" */
    double min, max;        /* of each number; both 0 allow any */
    int count;              /* of NUMBERS; the most of COLOR, if it takes a list */
    int fewest;             /* if NUMBERS may be fewer than `count`; 1 if a SET can't be "none" */
    const char *choices;    /* parted by '|' */
    const char *value_name; /* stands for the value in the help */
    const char *help;
    const char *why; /* the reason for the range, added to a refusal; may be NULL */
} quarry_option;

/* A table together with the definition that it fills. A list of groups ends with a NULL table. */
typedef struct {
    const quarry_option *table;
    void *def;
} quarry_option_group;

/* Also gives the definition that the option belongs to. NULL if there is none of that name. */
const quarry_option *quarry_option_find(const quarry_option_group *groups, const char *name,
                                        void **def);
void quarry_options_suggest(const quarry_option_group *groups, quarry_suggestion *suggestion);

static inline bool quarry_option_has_range(const quarry_option *option) {
    return option->min != 0.0 || option->max != 0.0;
}

int quarry_option_choice_count(const quarry_option *option);
/* The choice at `place`. It is not terminated, so its length is given too. */
const char *quarry_option_choice(const quarry_option *option, int place, int *length);

bool quarry_option_is_auto(const quarry_option *option, const void *def);

/* Both set the defaults. */
void quarry_option_reset(const quarry_option *option, void *def);
void quarry_options_reset(const quarry_option *table, void *def);

/* Sets one member from text, which must outlive the definition. Fails with QUARRY_BAD_OPTION. */
bool quarry_option_set(const quarry_option *option, void *def, const char *text, quarry_job *job);

/* Holds a definition that a program filled in against the table's ranges. */
bool quarry_options_check(const quarry_option *table, const void *def, quarry_job *job);

/* Appends the member as it would be typed: "auto" where that is its value. Not for lists. */
bool quarry_option_format(quarry_bytes *text, const quarry_option *option, const void *def,
                          quarry_job *job);

/* Appends what the option accepts, such as "a whole number from 1 to 9". */
bool quarry_option_describe(quarry_bytes *text, const quarry_option *option, quarry_job *job);
