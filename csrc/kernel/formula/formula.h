/* Finds and writes the formulas among a page's symbols. pdfcore/layout/math/__init__.py describes the steps.
 *
 * The caller has the thresholds and the tables of signs, answers what needs Unicode's data or the commands of LaTeX,
 * and decides which lines are displays. */
#ifndef PC_KERNEL_FORMULA_FORMULA_H
#define PC_KERNEL_FORMULA_FORMULA_H

#include <stdbool.h>

#include "kernel/formula/thresholds.h"
#include "pdfcore.h"

/* UTF-8, with no NUL at its end. */
typedef struct {
    const char *bytes;
    size_t size;
} pc_string;

typedef struct {
    double left, top, right, bottom;
} pc_math_box;

/* ---- The grammar, which is made once and then only read. pdfcore/layout/math/grammar.py has the tables. ---- */

// clang-format off
#define PC_MATH_MAPS(X) \
    X(ACCENTS) X(WIDE_ACCENTS) X(COMBINING) X(PRIVATE) X(OVERLAYS) X(LABELLED_ARROWS) X(RAISED) X(SUPERSCRIPTS) \
    X(SUBSCRIPTS)
#define PC_MATH_SETS(X) \
    X(SIGNS) X(LETTERS) X(RELATIONS) X(OPERATORS) X(LARGE_OPERATORS) X(OPENERS) X(CLOSERS) X(BARS) X(PUNCTUATION) \
    X(INTEGRALS) X(FUNCTIONS) X(TEX_FUNCTIONS) X(NAMED_TOGETHER) X(PIECES) X(GROWING) X(BRACES) X(DOTS) X(LIGATURES) \
    X(SHORT_WORDS) X(ONE_LETTER_WORDS) X(MICRO) X(UNITS) X(ORDINALS) X(ENDINGS) X(NOTE_MARKS) X(RAISED_MARKS) \
    X(SCRIPTS) X(BULLETS) X(ITEM_MARKS)
typedef enum {
#define PC_MATH_TABLE(name) PC_MATH_##name,
    PC_MATH_MAPS(PC_MATH_TABLE) PC_MATH_SETS(PC_MATH_TABLE)
#undef PC_MATH_TABLE
    PC_MATH_TABLE_COUNT,
    PC_MATH_MAP_COUNT = PC_MATH_SIGNS
} pc_math_table;
// clang-format on

/* A text that is in some of the tables. */
typedef struct {
    pc_string text;
    uint64_t tables; /* a bit for each */
    pc_string values[PC_MATH_MAP_COUNT];
} pc_math_entry;

enum { PC_MOST_MATH_ENTRIES = 1024, PC_MATH_SLOTS = 4096, PC_MATH_TEXT_BYTES = 8192 };

/* Empty when zeroed. */
typedef struct {
    pc_math_thresholds thresholds;
    uint16_t slots[PC_MATH_SLOTS]; /* a hash table of places in `entries`, from 1 */
    pc_math_entry entries[PC_MOST_MATH_ENTRIES];
    char text[PC_MATH_TEXT_BYTES];
    size_t entry_count, text_size;
} pc_math_grammar;

/* Adds a text to a table, with its value if that is a map. False if the grammar is full. */
bool pc_add_to_grammar(pc_math_grammar *grammar, pc_math_table table, pc_string text, pc_string value);

/* ---- What the caller is asked: the functions of pdfcore/layout/math/spelling.py. ---- */

// clang-format off
#define PC_MATH_QUESTIONS(X) \
    X(TRAITS, traits) X(GLYPH_TEXT, glyph_text) X(GLYPH_FACE, glyph_face) X(STACKED, stacked) X(NEGATED, negated) \
    X(ACCENTED, accented) X(IS_EQUATION_NUMBER, is_equation_number) X(CHARACTERS, characters) X(TEXT, text) \
    X(FENCED, fenced) X(ROOT, root) X(MATRIX, matrix) X(ROWS, rows)
typedef enum {
#define PC_QUESTION(name, function) PC_ASK_##name,
    PC_MATH_QUESTIONS(PC_QUESTION)
#undef PC_QUESTION
    PC_ASK_TIME /* fails if there is none left */
} pc_math_question;
// clang-format on

/* The bits of the answer to PC_ASK_TRAITS. */
enum {
    PC_TRAIT_ALPHABETIC = 1,
    PC_TRAIT_DIGIT = 2,
    PC_TRAIT_ALPHANUMERIC = 4,
    PC_TRAIT_STYLED = 8,
    PC_TRAIT_NONSPACING = 16
};

typedef struct {
    pc_string text; /* need only last until the next question other than PC_ASK_TIME */
    long number;
} pc_math_answer;

/* The arguments are `columns`, unless that is 0, and then the texts. Returning false ends the search. */
typedef bool pc_math_asker(void *caller, pc_math_question question, size_t columns, const pc_string *texts,
                           size_t count, pc_math_answer *answer);

/* ---- The search. ---- */

/* As `Face` in pdfcore/layout/math/fonts.py. All from PC_FACE_SYMBOL on are for mathematics. */
typedef enum {
    PC_FACE_TEXT,
    PC_FACE_SANS,
    PC_FACE_CODE,
    PC_FACE_SYMBOL,
    PC_FACE_UPRIGHT,
    PC_FACE_ITALIC,
    PC_FACE_CALLIGRAPHIC,
    PC_FACE_BLACKBOARD,
    PC_FACE_FRAKTUR,
    PC_FACE_EXTENSION
} pc_math_face;

typedef struct {
    const pc_math_grammar *grammar;
    const pc_page_content *content;
    const uint8_t *faces;            /* of each font */
    const uint8_t *has_math_italics; /* for each font: its family has italics of their own for variables */
    size_t font_count;
    pc_math_asker *ask;
    void *caller;
} pc_math_page;

/* A line that is mostly mathematics and no cell; `Candidate` in pdfcore/layout/math/displays.py explains the fields. */
typedef struct {
    size_t line;
    double left, right, size, above_left, above_right, step_above, step_below, margin;
    bool has_number, has_bullet, has_words, has_signs, starts_with_math, is_label, is_flush, is_centred,
        has_display_style;
} pc_display_candidate;

/* The lines, or the glyphs, from `first` to `end`. */
typedef struct {
    size_t first, end;
} pc_stretch;

typedef struct {
    pc_string text, latex, number; /* the number has no parentheses */
    bool is_display, goes_on;
    const pc_stretch *glyphs; /* as they were drawn */
    size_t glyph_count;
    pc_math_box box;
    double baseline, size;
    uint32_t font; /* that of the text around it */
    const pc_math_box *bars;
    size_t bar_count;
} pc_found_formula;

/* A formula is too intricate if its tree is very deep, or if it needs far more memory than its symbols explain. */
typedef enum { PC_MATH_OK, PC_MATH_NO_MEMORY, PC_MATH_UNANSWERED, PC_MATH_TOO_INTRICATE } pc_math_status;

/* What the steps have found. The arrays belong to the search. */
typedef struct {
    bool may_have_tables; /* after step 1: the page has rules, and lines with cells */
    double leading;       /* after step 2, in ems */
    const pc_display_candidate *candidates;
    size_t candidate_count;
    const pc_found_formula *formulas; /* after step 3, in the order of drawing */
    size_t formula_count;
} pc_math_results;

typedef struct pc_math pc_math;

/* Starts a search; null without memory. The steps are taken in order, each once, and none after one has failed. */
pc_math *pc_math_new(const pc_math_page *page);
void pc_math_free(pc_math *m);
const pc_math_results *pc_math_results_of(const pc_math *m);
/* Step 1: parses the symbols into lines. */
pc_math_status pc_math_read_lines(pc_math *m);
/* Step 2: finds the formulas in each line, and the candidates for displays. Only ruled tables count; those are moved to
 * the start of `tables`, and `*table_count` becomes their number. */
pc_math_status pc_math_find_spans(pc_math *m, pc_math_box *tables, size_t *table_count);
/* Step 3: writes the displays, each a stretch of lines, and the formulas in the other lines. */
pc_math_status pc_math_write(pc_math *m, const pc_stretch *displays, size_t display_count);

/* Whether two pieces of LaTeX, neither empty, need a space so as not to be read as one command, or as a tag or a link
 * of Markdown. */
bool pc_latex_needs_space(pc_string before, char next, bool is_next_alphanumeric);

#endif
