#include "formats/texture_set/names.h"

#include "base/text.h"
#include "formats/codecs/image_file.h"
#include "system/path.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum {
    WORD_SIZE = 64
};

typedef struct {
    const char *words; /* each between spaces */
    quarry_texture_set_map map;
    int rank, channel;
    bool is_inverted;
} map_words;

static const map_words vocabulary[] = {
    {" color colour col basecolor diff diffuse albedo ", QUARRY_SET_COLOR, 1, 0, false},
    {" normal normals nor nrm norm normalgl normaldx ", QUARRY_SET_NORMAL, 1, 0, false},
    {" displacement disp displ height ", QUARRY_SET_HEIGHT, 2, 0, false},
    {" bump ", QUARRY_SET_HEIGHT, 1, 0, false},
    {" roughness rough rgh ", QUARRY_SET_ROUGHNESS, 3, 0, false},
    {" arm orm ", QUARRY_SET_ROUGHNESS, 2, 1, false},
    {" gloss glossiness ", QUARRY_SET_ROUGHNESS, 1, 0, true},
    {" cracks ", QUARRY_SET_CRACKS, 1, 0, false},
    {" ao ambientocclusion occlusion spec specular metal metalness metallic opacity mask emission"
     " preview ",
     QUARRY_SET_OTHER, 0, 0, false},
};

static bool is_among(const char *word, const char *words) {
    char spaced[WORD_SIZE + 2];
    snprintf(spaced, sizeof spaced, " %s ", word);
    return strstr(words, spaced) != NULL;
}

static bool tells_size_or_format(const char *word) {
    size_t digits = strspn(word, "0123456789");
    return (digits > 0 && strcmp(word + digits, "k") == 0) || is_among(word, " jpg png ");
}

/* Copies the word at `text` in lower case, and returns the start of the next. */
static const char *take_word(char word[WORD_SIZE], const char *text, const char *end) {
    size_t length = 0;
    for (; text < end && !strchr("_-. ()", *text); text++) {
        if (length + 1 < WORD_SIZE)
            word[length++] = (char)tolower((unsigned char)*text);
    }
    word[length] = '\0';
    return text < end ? text + 1 : end;
}

/* The last word that names a map decides, because materials have names like "rough_marble". */
static void read_word(quarry_map_name *name, const char *word, const char *words_before) {
    for (size_t i = 0; i < QUARRY_COUNT(vocabulary); i++) {
        const map_words *entry = &vocabulary[i];
        if (!is_among(word, entry->words))
            continue;
        name->map = entry->map;
        name->rank = entry->rank;
        name->channel = entry->channel;
        name->is_inverted = entry->is_inverted;
        snprintf(name->material, sizeof name->material, "%s", words_before);
    }
    if (name->map != QUARRY_SET_NORMAL)
        return;
    if (is_among(word, " gl ogl opengl normalgl ")) {
        name->normals = QUARRY_NORMALS_OPENGL;
        name->rank = 3;
    } else if (is_among(word, " dx directx normaldx ")) {
        name->normals = QUARRY_NORMALS_DIRECTX;
        name->rank = 2;
    }
}

quarry_map_name quarry_map_name_parse(const char *path) {
    quarry_map_name name = {.map = QUARRY_SET_OTHER, .normals = QUARRY_NORMALS_AUTO};
    const char *text = quarry_path_name(path), *end = quarry_path_extension(path);
    name.is_readable = quarry_is_readable_picture_name(path);
    bool is_picture = name.is_readable || quarry_ends_with(path, ".exr") ||
                      quarry_ends_with(path, ".tif") || quarry_ends_with(path, ".tiff");
    if (!is_picture || text[0] == '.')
        return name;

    char words_before[sizeof name.material] = "";
    while (text < end) {
        char word[WORD_SIZE];
        text = take_word(word, text, end);
        read_word(&name, word, words_before);
        if (!tells_size_or_format(word))
            strncat(words_before, word, sizeof words_before - strlen(words_before) - 1);
    }
    return name;
}
