/* From the order on the page to the order of reading: the Unicode bidirectional algorithm (UAX #9) run backwards, for
 * the levels that plain text has. Rules are cited by their names there, such as W4.
 *
 *   bidi_direction.c  the direction of a page, and of a line
 *   bidi_brackets.c   pairs brackets, and makes them face the right way
 *   bidi_drawing.c    what the way that a line was drawn says of its runs
 *   bidi.c            finds the runs, and reorders them
 *
 * The algorithm shows some different texts alike, such as "Windows 10" and "10 Windows" inside Hebrew. The drawing then
 * decides, and failing that, which is more usual. "Latin" stands for any left-to-right script. */
#ifndef PC_TEXT_BIDI_H
#define PC_TEXT_BIDI_H

#include "text/assembler.h"

#define PC_NO_GLYPH UINT32_MAX

/* What is known of one glyph. "Before" and "after" are in reading order; "left" and "right" are on the page. */
typedef struct {
    uint32_t partner;  /* of a bracket, or PC_NO_GLYPH */
    uint8_t type;      /* pc_bidi_type; a mark has that of its letter */
    uint8_t on_right;  /* the type of the nearest letter on its right, or PC_BIDI_NEUTRAL */
    int8_t faces;      /* of a bracket: 1 if what it encloses is on its right, -1 if on its left, 0 if unknown */
    bool is_rightward; /* it is in a run that reads from left to right, inside text that reads the other way */
} pc_bidi_place;

/* A line with its spaces inserted, or a stretch of one: the glyphs from `first` to `end`, from left to right. */
typedef struct {
    const pc_drawing *drawing;
    pc_glyph *glyphs;
    pc_bidi_place *places;
    uint32_t first, end;
} pc_bidi_text;

PC_INLINE bool pc_is_leftward(uint8_t type) {
    return type == PC_BIDI_HEBREW || type == PC_BIDI_ARABIC;
}

PC_INLINE bool pc_is_bidi_letter(uint8_t type) {
    return type == PC_BIDI_LATIN || pc_is_leftward(type);
}

PC_INLINE bool pc_is_bidi_digit(uint8_t type) {
    return type == PC_BIDI_DIGIT || type == PC_BIDI_ARABIC_DIGIT;
}

PC_INLINE bool pc_is_alphanumeric(uint8_t type) {
    return pc_is_bidi_letter(type) || pc_is_bidi_digit(type);
}

/* The character at `index`, or a space outside the text. */
PC_INLINE uint32_t pc_bidi_character(const pc_bidi_text *text, uint32_t index) {
    return index >= text->first && index < text->end ? pc_character(&text->glyphs[index]) : ' ';
}

/* True for punctuation that follows a word and is followed by a space. */
PC_INLINE bool pc_ends_clause(uint32_t c) {
    enum { ARABIC_COMMA = 0x60C, ARABIC_SEMICOLON = 0x61B, ARABIC_QUESTION = 0x61F };
    return c == '.' || c == ',' || c == ':' || c == ';' || c == '!' || c == '?' || c == ARABIC_COMMA ||
           c == ARABIC_SEMICOLON || c == ARABIC_QUESTION;
}

/* ---- bidi_direction.c ---- */

bool pc_is_right_to_left_page(const pc_assembler *as);
/* True if the line's paragraph reads from right to left. */
bool pc_reads_leftwards(const pc_assembler *as, const pc_line_builder *builder, const pc_bidi_text *line);

/* ---- bidi_brackets.c ---- */

/* Sets `partner` and `faces`. */
void pc_pair_brackets(const pc_bidi_text *line);
/* Turns a pair of parentheses in Latin text that faces outwards. Some writers map each glyph once, by its first use,
 * which may have been a mirrored one. Square brackets may face outwards, as in the interval ]0, 1[. */
void pc_mend_latin_pair(const pc_bidi_text *text, uint32_t left);
/* Gives the mirrored signs of a right-to-left stretch the characters that were typed. It needs `is_rightward`. */
void pc_mend_brackets(const pc_bidi_text *text);

/* ---- bidi_drawing.c ---- */

/* How the writer drew right-to-left text with numbers or Latin in it. */
typedef struct {
    bool in_reading_order; /* run after run from the right, as LibreOffice and Typst do */
    bool object_per_run;   /* each run in a text object (BT ... ET) of its own, as they and Chromium do */
    bool keeps_words;      /* words of one run were seen drawn together, so a run is more than a word */
} pc_drawing_habits;

typedef enum {
    PC_LINK_UNKNOWN,
    PC_LINK_JOINED, /* drawn as one run */
    PC_LINK_PARTED, /* the signs between were drawn on their own; so may those between two links or styles be */
    PC_LINK_CUT     /* the one on the right was drawn first */
} pc_link;

pc_drawing_habits pc_habits_of(const pc_bidi_text *text);
/* Tells whether two glyphs, with only signs and spaces between, are in the same left-to-right run. */
pc_link pc_link_between(const pc_bidi_text *text, pc_drawing_habits habits, uint32_t left, uint32_t right);
/* True if the two glyphs are in different text objects, and no change of style explains that. */
bool pc_drawn_apart(const pc_bidi_text *text, uint32_t left, uint32_t right);
/* True if a number was drawn as a sequel to the right-to-left text on its right, and not to the Latin on its left. */
bool pc_drawn_as_sequel(const pc_bidi_text *line, uint32_t digit, uint32_t right);

#endif
