/* Pairs the brackets of a line, and makes them face the right way. A writer may map a mirrored glyph to the character
 * that was typed or to its shape, so only the spaces around a bracket show which side it encloses. */
#include "text/bidi.h"

enum { DEEPEST_NESTING = 63 }; /* BD16 */
enum { OPENING_QUOTE = 0xAB, CLOSING_QUOTE = 0xBB };

static bool is_opener(uint32_t character) {
    return character == '(' || character == '[' || character == '{' || character == OPENING_QUOTE;
}

static bool is_closer(uint32_t character) {
    return character == ')' || character == ']' || character == '}' || character == CLOSING_QUOTE;
}

static bool is_quote(uint32_t character) {
    return character == OPENING_QUOTE || character == CLOSING_QUOTE;
}

/* How likely it is that the glyph is just inside a neighbouring bracket, from 0 to 2. */
static int inwardness(const pc_bidi_text *line, uint32_t index) {
    uint32_t character = pc_bidi_character(line, index);
    if (character == ' ' || pc_ends_clause(character)) return 0;
    return pc_is_alphanumeric(line->places[index].type) ? 2 : 1;
}

void pc_pair_brackets(const pc_bidi_text *line) {
    uint32_t open[DEEPEST_NESTING], depth = 0;
    pc_bidi_place *places = line->places;
    for (uint32_t i = line->first; i < line->end; i++) {
        uint32_t character = pc_character(&line->glyphs[i]), match = depth;
        if (!is_opener(character) && !is_closer(character)) continue;
        int lean = inwardness(line, i + 1) - inwardness(line, i - 1);
        places[i].faces = (int8_t)((lean > 0) - (lean < 0));
        if (is_quote(character)) continue; /* mirrored, but no bracket to N0 */
        while (match && pc_character(&line->glyphs[open[match - 1]]) != pc_mirror(character)) match--;
        if (match && lean <= 0) {
            uint32_t partner = open[depth = match - 1];
            places[partner].partner = i, places[i].partner = partner;
            places[partner].faces = 1, places[i].faces = -1;
        } else if (lean >= 0 && depth < DEEPEST_NESTING) {
            open[depth++] = i;
        }
    }
}

static void mirror(pc_glyph *glyph) {
    glyph->text = (glyph->text & ~(uint32_t)PC_GLYPH_CHARACTER) | pc_mirror(pc_character(glyph));
}

void pc_mend_latin_pair(const pc_bidi_text *text, uint32_t left) {
    uint32_t right = text->places[left].partner;
    if (pc_bidi_character(text, left) != ')' || pc_bidi_character(text, left + 1) == ' ') return;
    mirror(&text->glyphs[left]), mirror(&text->glyphs[right]);
}

void pc_mend_brackets(const pc_bidi_text *text) {
    int shapes = 0; /* by how many the brackets that were mapped to their shape lead */
    for (uint32_t i = text->first; i < text->end; i++) {
        const pc_bidi_place *place = &text->places[i];
        uint32_t character = pc_character(&text->glyphs[i]);
        if (place->is_rightward && place->partner > i && place->partner < text->end) pc_mend_latin_pair(text, i);
        if (place->is_rightward || !place->faces) continue;
        bool is_shape = is_opener(character) == (place->faces > 0);
        shapes += is_shape ? 1 : -1;
        if (is_shape) mirror(&text->glyphs[i]);
    }
    for (uint32_t i = text->first; i < text->end && shapes > 0; i++)
        if (!text->places[i].faces && !text->places[i].is_rightward) mirror(&text->glyphs[i]);
}
