/* From the order on the page to the order of reading: the Unicode bidirectional algorithm (UAX #9) run backwards,
 * for the levels that plain text has. */
#include "text/assembler.h"

enum { NEUTRAL, LEFTWARD, RIGHTWARD, NUMBER }; /* the way that a glyph reads */

static void reverse(pc_glyph *glyphs, uint8_t *ways, size_t first, size_t end) {
    for (; first + 1 < end; first++, end--) {
        pc_glyph glyph = glyphs[first];
        uint8_t way = ways[first];
        glyphs[first] = glyphs[end - 1], glyphs[end - 1] = glyph;
        ways[first] = ways[end - 1], ways[end - 1] = way;
    }
}

static pc_character_class class_at(const pc_glyph *glyphs, size_t index) {
    return pc_class_of(pc_character(&glyphs[index]));
}

/* Moves marks in front of their right-to-left letter, so that reversing the line puts them after it. Most writers draw
 * them in that order already; others draw a mark over the letter before it. */
static void put_marks_first(pc_glyph *glyphs, uint8_t *ways, size_t count) {
    for (size_t letter = 0, end; letter < count; letter = end) {
        const pc_glyph *base = &glyphs[letter];
        float reach = base->right - (base->right - base->left) / 4;
        bool takes_marks = class_at(glyphs, letter) == PC_CLASS_RIGHT_TO_LEFT;
        for (end = letter + 1; takes_marks && end < count && class_at(glyphs, end) == PC_CLASS_MARK; end++)
            if ((glyphs[end].left + glyphs[end].right) / 2 >= reach || glyphs[end].text & PC_GLYPH_RIGHT_TO_LEFT) break;
        reverse(glyphs, ways, letter, end);
    }
}

static uint8_t way_of(const pc_glyph *glyph) {
    if (glyph->text & PC_GLYPH_RIGHT_TO_LEFT) return LEFTWARD;
    switch (pc_class_of(pc_character(glyph))) {
    case PC_CLASS_RIGHT_TO_LEFT: return LEFTWARD;
    case PC_CLASS_LETTER:
    case PC_CLASS_CAPITAL:
    case PC_CLASS_UNSPACED: return RIGHTWARD;
    case PC_CLASS_DIGIT: return NUMBER;
    case PC_CLASS_MARK: return pc_character(glyph) >= 0x590 && pc_character(glyph) < 0x900 ? LEFTWARD : NEUTRAL;
    default: return NEUTRAL;
    }
}

/* Gives numbers the points, commas and signs that belong to them. */
static void widen_numbers(const pc_glyph *glyphs, uint8_t *ways, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bool after = i > 0 && ways[i - 1] == NUMBER, before = i + 1 < count && ways[i + 1] == NUMBER;
        pc_character_class class = class_at(glyphs, i);
        bool belongs =
            class == PC_CLASS_SEPARATOR ? after && before : class == PC_CLASS_TERMINATOR && (after || before);
        if (belongs && ways[i] == NEUTRAL) ways[i] = NUMBER;
    }
}

static bool is_opener(uint32_t character) {
    return character == '(' || character == '[' || character == '{';
}

static bool is_closer(uint32_t character) {
    return character == ')' || character == ']' || character == '}';
}

/* The end of the stretch that starts at `first` and reads against the line: up to its last letter, or a number that
 * follows Latin text, or a bracket that it opened. */
static size_t end_of_island(const pc_glyph *glyphs, const uint8_t *ways, size_t first, size_t count, uint8_t line_way) {
    size_t end = first + 1, open = 0;
    for (size_t i = end; i < count && ways[i] != line_way; i++) {
        uint32_t character = pc_character(&glyphs[i]);
        bool closes = line_way == LEFTWARD && open && i == end && is_closer(character);
        open += (size_t)is_opener(character) - (size_t)closes;
        bool joins = ways[i] == NUMBER ? line_way == LEFTWARD || i == end : ways[i] != NEUTRAL;
        if (joins || closes) end = i + 1;
    }
    return end;
}

/* Mirrors the brackets if the text around them shows that they face the wrong way. Some writers map a bracket's glyph
 * to its shape, others to the character that was typed. */
static void mend_brackets(pc_glyph *glyphs, const uint8_t *ways, size_t count) {
    int backwards = 0;
    bool seen = false;
    for (size_t i = 0; i < count; i++) {
        uint32_t character = pc_character(&glyphs[i]);
        if (ways[i] != NEUTRAL || !(is_opener(character) || is_closer(character))) continue;
        bool starts = i == 0 || pc_character(&glyphs[i - 1]) == ' ';
        bool ends = i + 1 == count || ways[i + 1] == NEUTRAL;
        int opens = 2 * (starts - ends) + !seen;
        backwards += is_opener(character) ? -opens : opens;
        seen = true;
    }
    for (size_t i = 0; i < count && backwards > 0; i++)
        if (ways[i] == NEUTRAL)
            glyphs[i].text = (glyphs[i].text & ~(uint32_t)PC_GLYPH_CHARACTER) | pc_mirror(pc_character(&glyphs[i]));
}

/* Reverses a stretch that reads leftwards, but for the numbers and Latin text in it. */
static void turn_around(pc_glyph *glyphs, uint8_t *ways, size_t count) {
    for (size_t first = 0, end; first < count; first = end) {
        end = first + 1;
        if (ways[first] != NUMBER && ways[first] != RIGHTWARD) continue;
        while (end < count && ways[end - 1] == NUMBER && ways[end] == NUMBER) end++;
        if (ways[first] == RIGHTWARD || (end < count && ways[end] == RIGHTWARD))
            end = end_of_island(glyphs, ways, first, count, LEFTWARD);
        reverse(glyphs, ways, first, end);
        memset(ways + first, RIGHTWARD, end - first);
    }
    reverse(glyphs, ways, 0, count);
    mend_brackets(glyphs, ways, count);
}

bool pc_order_logically(pc_assembler *as) {
    pc_glyph *glyphs = as->line.items;
    size_t count = as->line.count, totals[4] = {0};
    if (!count || !pc_vector_reserve(as->budget, &as->directions, count)) return false;
    uint8_t *ways = as->directions.items;
    for (size_t i = 0; i < count; i++) totals[ways[i] = way_of(&glyphs[i])]++;
    put_marks_first(glyphs, ways, count);
    widen_numbers(glyphs, ways, count);
    if (as->mostly_right_to_left || totals[LEFTWARD] > totals[RIGHTWARD]) {
        turn_around(glyphs, ways, count);
        return true;
    }
    for (size_t first = 0, end; first < count; first = end) {
        end = ways[first] == LEFTWARD ? end_of_island(glyphs, ways, first, count, RIGHTWARD) : first + 1;
        if (end - first > 1) turn_around(glyphs + first, ways + first, end - first);
    }
    return false;
}
