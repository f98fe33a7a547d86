/* A stroke font, so that labels need no font file and stay sharp at any size. */
#include "geometry/raster/draw.h"

#include <string.h>

/* The grid of a glyph: x from 0 to 4, y from 0 at a descender's foot to 8 at a capital's top. */
static const float BASELINE = 2.0f, CAPITAL_HEIGHT = 6.0f;
static const float COLUMN = 0.8f;  /* in rows */
static const float ADVANCE = 4.9f; /* in rows */
static const float STROKE = 0.75f; /* in rows */

/* Spaces part the strokes, and each point of a stroke is two digits: x, then y. */
/* clang-format off */
static const char *const GLYPHS[128] = {
    [' '] = "",                       ['!'] = "2824 2222",
    ['"'] = "1816 3836",              ['#'] = "1812 3832 0646 0444",
    ['$'] = "4717061535443303 2822",  ['%'] = "0248 0717 3343",
    ['&'] = "4216172837360403122244", ['\''] = "2826",
    ['('] = "38161331",               [')'] = "18363311",
    ['*'] = "2723 0644 0446",         ['+'] = "2723 0545",
    [','] = "2211",                   ['-'] = "1434",
    ['.'] = "2222",                   ['/'] = "0248",
    ['0'] = "120307183847433212 2525",['1'] = "172822 1232",
    ['2'] = "07183847460242",         ['3'] = "07183847463525 354443321203",
    ['4'] = "32380444",               ['5'] = "480805354443321203",
    ['6'] = "38180703123243443505",   ['7'] = "084812",
    ['8'] = "15060718384746351504031232434435",
    ['9'] = "12324347381807061545",
    [':'] = "2222 2626",              [';'] = "2211 2626",
    ['<'] = "470543",                 ['='] = "0646 0444",
    ['>'] = "074503",                 ['?'] = "071838474624 2222",
    ['@'] = "42120307183847442426 2646",
    ['A'] = "022842 1434",            ['B'] = "02083847463505 3544433202",
    ['C'] = "4738180703123243",       ['D'] = "02083847433202",
    ['E'] = "48080242 0535",          ['F'] = "480802 0535",
    ['G'] = "47381807031232434525",   ['H'] = "0802 4842 0545",
    ['I'] = "2822 1838 1232",         ['J'] = "4843321203",
    ['K'] = "0802 481542 0515",       ['L'] = "080242",
    ['M'] = "0208254842",             ['N'] = "02084248",
    ['O'] = "120307183847433212",     ['P'] = "02083847463505",
    ['Q'] = "120307183847433212 2341",
    ['R'] = "02083847463505 2542",    ['S'] = "473818070615354443321203",
    ['T'] = "0848 2822",              ['U'] = "080312324348",
    ['V'] = "082248",                 ['W'] = "0812263248",
    ['X'] = "0842 0248",              ['Y'] = "082548 2522",
    ['Z'] = "08480242",               ['['] = "38181131",
    ['\\'] = "0842",                  [']'] = "18383111",
    ['^'] = "062846",                 ['_'] = "0141",
    ['`'] = "1827",                   ['a'] = "16364542 441403123243",
    ['b'] = "08023243453606",         ['c'] = "461605031242",
    ['d'] = "48421203051646",         ['e'] = "044445361605031232",
    ['f'] = "48281712 0636",          ['g'] = "42120305164641 413010",
    ['h'] = "0802 06364542",          ['i'] = "162622 1232 2828",
    ['j'] = "2636312010 3838",        ['k'] = "0802 361442 0414",
    ['l'] = "18282332",               ['m'] = "0206364542 2622",
    ['n'] = "0206364542",             ['o'] = "120305163645433212",
    ['p'] = "00063645433202",         ['q'] = "40461605031242",
    ['r'] = "1612 152646",            ['s'] = "4616051434433202",
    ['t'] = "18132242 0636",          ['u'] = "0603124246",
    ['v'] = "062246",                 ['w'] = "0612253246",
    ['x'] = "0642 0246",              ['y'] = "0622 461000",
    ['z'] = "06460242",               ['{'] = "38272615242231",
    ['|'] = "2821",                   ['}'] = "18272635242211",
    ['~'] = "05163445",
};
/* clang-format on */

static const char UNKNOWN_GLYPH[] = "0208484202";

static vec2s glyph_point(const char *digits, vec2s origin, float row) {
    float x = (float)(digits[0] - '0') * COLUMN;
    float y = (float)(digits[1] - '0') - BASELINE;
    return quarry_vec2(origin.x + x * row, origin.y - y * row);
}

static void draw_glyph(quarry_image *image, const char *strokes, vec2s origin, float row,
                       quarry_rgba color) {
    while (*strokes) {
        size_t length = strcspn(strokes, " ");
        for (size_t at = 0; at + 4 <= length; at += 2)
            quarry_draw_line(image, glyph_point(strokes + at, origin, row),
                             glyph_point(strokes + at + 2, origin, row), STROKE * row, color);
        strokes += length + (strokes[length] == ' ');
    }
}

void quarry_draw_text(quarry_image *image, vec2s at, float size, quarry_rgba color,
                      const char *text) {
    float row = size / CAPITAL_HEIGHT;
    for (const unsigned char *letter = (const unsigned char *)text; *letter; letter++) {
        bool is_known = *letter < QUARRY_COUNT(GLYPHS) && GLYPHS[*letter];
        draw_glyph(image, is_known ? GLYPHS[*letter] : UNKNOWN_GLYPH, at, row, color);
        at.x += ADVANCE * row;
    }
}

float quarry_text_width(const char *text, float size) {
    return (float)strlen(text) * ADVANCE * size / CAPITAL_HEIGHT;
}
