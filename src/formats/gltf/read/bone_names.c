/* A name is split into words. Numbers, the side and filler are set aside, and its last words
 * decide, so that any prefix will do. */
#include "formats/gltf/read/bone_names.h"

#include "base/text.h"

enum {
    LONGEST_WORD = 15
};

typedef struct {
    char before[LONGEST_WORD + 1], last[LONGEST_WORD + 1];
    int side; /* 0 left, 1 right, -1 neither */
} bone_name;

static bool is_one_of(const char *word, const char *list) {
    size_t length = strlen(word);
    for (const char *at = list; length > 0 && (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    return false;
}

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

/* A capital begins a word after a small letter, or before one, as in "LForeArm". */
static const char *read_word(char *word, const char *at) {
    size_t length = 0;
    do {
        if (length < LONGEST_WORD)
            word[length++] = (char)(is_capital(*at) ? *at - 'A' + 'a' : *at);
        at++;
    } while (is_letter(*at) && !(is_capital(*at) && (!is_capital(at[-1]) ||
                                                     (is_letter(at[1]) && !is_capital(at[1])))));
    word[length] = '\0';
    return at;
}

static bone_name split(const char *name) {
    bone_name words = {.side = -1};
    while (*name) {
        if (!is_letter(*name)) {
            name++;
            continue;
        }
        char word[LONGEST_WORD + 1];
        name = read_word(word, name);
        if (is_one_of(word, "l left")) {
            words.side = 0;
        } else if (is_one_of(word, "r right")) {
            words.side = 1;
        } else if (!is_one_of(word, "joint jnt bone bind bn def c m x")) {
            memcpy(words.before, words.last, sizeof word);
            memcpy(words.last, word, sizeof word);
        }
    }
    return words;
}

static quarry_body_joint limb_named(const bone_name *words) {
    if (is_one_of(words->last, "forearm lowerarm elbow") ||
        (is_one_of(words->last, "arm") && is_one_of(words->before, "fore lower low")))
        return QUARRY_JOINT_LEFT_FOREARM;
    if (is_one_of(words->last, "arm upperarm uparm"))
        return QUARRY_JOINT_LEFT_ARM;
    if (is_one_of(words->last, "hand wrist"))
        return QUARRY_JOINT_LEFT_HAND;
    return is_one_of(words->last, "foot ankle") ? QUARRY_JOINT_LEFT_FOOT : QUARRY_JOINT_COUNT;
}

quarry_body_joint quarry_joint_named(const char *name) {
    bone_name words = split(name);
    if (words.side >= 0) {
        quarry_body_joint limb = limb_named(&words);
        return limb == QUARRY_JOINT_COUNT ? limb : (quarry_body_joint)(limb + words.side);
    }
    /* Rigify numbers its spine from the hips to the head. */
    if (is_one_of(words.last, "head") || quarry_ends_with(name, "spine.006"))
        return QUARRY_JOINT_HEAD;
    if (is_one_of(words.last, "neck") || quarry_ends_with(name, "spine.004"))
        return QUARRY_JOINT_NECK;
    if (is_one_of(words.last, "hips hip pelvis") || strcmp(name, "DEF-spine") == 0 ||
        strcmp(name, "spine") == 0)
        return QUARRY_JOINT_HIPS;
    return QUARRY_JOINT_COUNT;
}
