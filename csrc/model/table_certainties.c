/* What is certain about a line overrules the model, which has seen only so many kinds of page. */
#include <string.h>

#include "model/tables.h"

static const float CERTAIN = 6, LIKELY = 1.5f; /* log-odds */
static const float PROSE_WIDTH = 0.75f;        /* share of the width of the rows around a line */
static const float NUMERIC = 0.3f;             /* share of the cells of a run */
static const float WIDEST_STEP = 4;            /* ems between the lines of a table */
static const float APART = 1.8f;               /* times the step to the next line */
enum {
    PROSE_WORDS = 10,
    MOST_NAME_WORDS = 3,
    MOST_TITLE_LINES = 2,
    MANY_ROWS = 8,
    FEWEST_ROWS = 3,
    FRAME = 2 /* vertical rules */
};

static float verticals(const pc_line_facts *f) {
    return f->inner_verticals + f->outer_verticals;
}

static bool is_wide_prose(const pc_table_strip *strip, size_t index) {
    if (index >= strip->count) return false;
    const pc_cell_line *line = &strip->lines[index];
    const pc_line_facts *f = &strip->facts[index];
    if (line->count > 1 || f->words < PROSE_WORDS || verticals(f) > 0) return false;
    float widest = 0;
    int32_t rows[] = {f->row_above, f->row_below};
    for (size_t i = 0; i < PC_COUNT(rows); i++) {
        if (rows[i] < 0) continue;
        const pc_cell_line *row = &strip->lines[rows[i]];
        if (line->left > row->cells[0].right) return false; /* the rest of a later cell */
        widest = PC_MAX(widest, row->right - row->left);
    }
    return line->right - line->left > PROSE_WIDTH * widest;
}

bool pc_is_running_text(const pc_table_strip *strip, size_t index) {
    return is_wide_prose(strip, index) && (is_wide_prose(strip, index + 1) || is_wide_prose(strip, index - 1));
}

/* True for words that stand over the numbers of the next row. */
static bool names_numbers(const pc_table_strip *strip, size_t index) {
    const pc_line_facts *f = &strip->facts[index];
    const pc_cell_line *line = &strip->lines[index];
    return line->count > 2 && f->numbers == 0 && f->last.signs[PC_SIGN_DIGIT] == 0 && f->colons == 0 &&
           f->row_below == (int32_t)index + 1 && line->count >= line[1].count &&
           pc_fit_lines(strip, line, line + 1).words_with_numbers >= 0.5f;
}

/* True for a row in bold, or with a rule under it, that lines up with the two or more plain rows after it. */
static bool heads_run(const pc_table_strip *strip, size_t index) {
    const pc_line_facts *f = &strip->facts[index];
    if (f->run_rows < FEWEST_ROWS || f->run_first != index || f->numbers > 0 || f->last.words > MOST_NAME_WORDS)
        return false;
    const pc_cell_line *line = &strip->lines[index];
    bool is_ruled = f[1].rules.drawn > line->right - line->left && !(index + 2 < strip->count && f[2].rules.drawn > 0);
    bool is_named = index && f[-1].is_caption && f[-1].first.lead == PC_LEAD_LABEL;
    return f->run_downwards < 0.5f && f->first.lead == PC_LEAD_WORD &&
           (is_ruled || is_named || (f->bold == 1 && strip->facts[f->row_below].bold < 1));
}

static bool same_text(const pc_table_strip *strip, const pc_line_cell *one, const pc_line_cell *other) {
    const uint8_t *text = strip->content->text;
    return one->text.length == other->text.length &&
           !memcmp(text + one->text.start, text + other->text.start, one->text.length);
}

/* True if the line follows numbers, and starts and ends as an earlier line of as many cells does. */
static bool repeats_header(const pc_table_strip *strip, size_t index) {
    enum { FARTHEST = 100 }; /* lines */
    const pc_cell_line *line = &strip->lines[index];
    int32_t above = strip->facts[index].row_above;
    if (above < 0 || strip->facts[above].numbers == 0) return false;
    for (const pc_cell_line *other = line - PC_MIN(index, (size_t)FARTHEST); other < line; other++)
        if (other->count == line->count && same_text(strip, other->cells, line->cells) &&
            same_text(strip, other->cells + line->count - 1, line->cells + line->count - 1))
            return true;
    return false;
}

/* True for a row of short cells that is bold or ruled off. */
static bool may_head_columns(const pc_table_strip *strip, size_t index) {
    const pc_cell_line *line = &strip->lines[index];
    const pc_line_facts *f = &strip->facts[index];
    bool stands_out = f->bold == 1 || f[1].rules.drawn > (line->right - line->left) / 2;
    return line->count >= FEWEST_ROWS && stands_out && f->long_cells <= 0.5f;
}

/* Favours the lines under a header that is bold or ruled off, as far as they keep to its columns. */
static void weigh_columns(const pc_table_strip *strip, size_t index, pc_line_scores *scores) {
    const pc_cell_line *header = &strip->lines[index];
    if (scores[index].header < LIKELY || !may_head_columns(strip, index)) return;
    if (index + 1 == strip->count || scores[index + 1].header > 0) return;
    size_t end = index + 1, rows = 0, last = index;
    for (const pc_cell_line *line = header + 1; end < strip->count; line++, end++) {
        if (line->baseline - line[-1].baseline > WIDEST_STEP * line->size ||
            pc_fit_lines(strip, line, header).bridging > 0)
            break;
        if (scores[end].header > LIKELY) break;
        if (line->count > 1 || line->left > header->cells[0].right) rows += line->count > 1, last = end;
    }
    for (size_t i = index; i <= last && rows >= FEWEST_ROWS; i++)
        scores[i].inside += LIKELY, scores[i].joined += i > index ? LIKELY : 0;
}

/* True if the line starts a closed grid, right under one of several lines. */
static bool starts_next_grid(const pc_table_strip *strip, size_t index) {
    const pc_line_facts *f = &strip->facts[index];
    if (index < FEWEST_ROWS + 1 || verticals(f) < FRAME || f->verticals_from_above > 0 || f->rules.levels < 2)
        return false;
    return f[-1].verticals_from_above >= FRAME && f[-2].verticals_from_above >= FRAME &&
           f[-3].verticals_from_above >= FRAME;
}

/* True for a bold line of names that follows a row of amounts, and has the columns of the next row and not of that. */
static bool heads_other_columns(const pc_table_strip *strip, size_t index) {
    const pc_line_facts *f = &strip->facts[index];
    const pc_cell_line *line = &strip->lines[index];
    if (!index || f->row_above != (int32_t)index - 1 || f->row_below != (int32_t)index + 1) return false;
    if (f->bold < 1 || f->amounts > 0 || f->numbers > f->years || f[-1].amounts == 0 || f[1].bold == 1) return false;
    return line->count > 1 && line->count == line[1].count && line->count != line[-1].count &&
           pc_fit_lines(strip, line, line + 1).aligned > pc_fit_lines(strip, line, line - 1).aligned &&
           line->baseline - line[-1].baseline > line[1].baseline - line->baseline + line->size / 4;
}

/* True for a label and an amount, which a title and its page are not. */
static bool is_in_figures(const pc_table_strip *strip, size_t index) {
    const pc_line_facts *f = &strip->facts[index];
    const pc_cell_line *line = &strip->lines[index];
    if (line->count < 2 || f->run_rows < FEWEST_ROWS || line->cells[line->count - 1].kind != PC_TEXT_NUMBER)
        return false;
    return f->amounts > 0 && line->cells[0].kind == PC_TEXT_WORDS;
}

/* True in a run of numbers, in a long run of short cells, and for a label with its amount. */
static bool is_likely_row(const pc_table_strip *strip, size_t index) {
    const pc_line_facts *f = &strip->facts[index];
    bool is_wide = f->run_cells >= FEWEST_ROWS || f->run_rows >= MANY_ROWS;
    bool is_numeric = f->run_rows >= FEWEST_ROWS && f->run_numbers >= NUMERIC && is_wide && f->leaders == 0;
    bool is_long = f->run_rows * (f->run_cells - 1) >= 2 * MANY_ROWS && f->run_rows >= MANY_ROWS && f->leaders == 0 &&
                   f->run_long < NUMERIC && f->run_downwards < NUMERIC;
    return is_numeric || is_long || is_in_figures(strip, index);
}

static void weigh_header(const pc_table_strip *strip, size_t index, pc_line_scores *scores) {
    const pc_cell_line *line = &strip->lines[index];
    const pc_line_facts *f = &strip->facts[index];
    if (heads_run(strip, index)) {
        for (size_t i = index; i < f->run_end; i++) scores[i].inside += strip->lines[i].count > 1 ? LIKELY : 0;
        scores[index].header += LIKELY;
    }
    if (index && scores[index].header > 0 && scores[index - 1].header > CERTAIN / 2 &&
        line->baseline - line[-1].baseline < WIDEST_STEP / 2 * line->size)
        scores[index].joined += LIKELY, scores[index - 1].inside += scores[index].inside > 0 ? LIKELY / 2 : 0;
    if (!index || !names_numbers(strip, index)) return;
    if (repeats_header(strip, index) && (size_t)f->row_above + MOST_TITLE_LINES + 1 >= index) {
        scores[f->row_above + 1].joined = -2 * CERTAIN;
        for (size_t i = (size_t)f->row_above + 1; i <= index; i++) scores[i].header = CERTAIN;
    }
    if (line[-1].count < 2) return;
    bool is_apart =
        line->baseline - line[-1].baseline > APART * (line[1].baseline - line->baseline) && f[-1].numbers > 0;
    if (f[-1].colons >= 0.5f || is_apart) scores[index].joined = -CERTAIN, scores[index].header = CERTAIN;
}

void pc_add_table_certainties(const pc_table_strip *strip, pc_line_scores *scores) {
    for (size_t i = 0; i < strip->count; i++) {
        const pc_line_facts *f = &strip->facts[i];
        pc_line_scores *s = &scores[i];
        if (is_likely_row(strip, i)) s->inside += LIKELY;
        if (starts_next_grid(strip, i)) s->joined = -2 * CERTAIN;
        if (heads_other_columns(strip, i)) s->joined = -2 * CERTAIN, s->header = CERTAIN;
        weigh_columns(strip, i, scores);
        weigh_header(strip, i, scores);
        bool is_alone = strip->lines[i].count == 1 && f->inner_verticals == 0;
        bool is_note = f->is_caption && (f->first.lead == PC_LEAD_LABEL || f->row_below != (int32_t)i + 1);
        if (is_alone && is_note) s->inside = PC_MIN(s->inside, -CERTAIN), s->joined = PC_MIN(s->joined, -LIKELY);
        /* Running text between two closed grids belongs to neither. */
        if (is_alone && verticals(f) == 0 && i && f->rules.drawn > 0 && verticals(&f[-1]) >= FRAME &&
            f->words >= PROSE_WORDS)
            s->joined = PC_MIN(s->joined, -CERTAIN);
    }
}

/* This must allow for everything that pc_add_table_certainties adds to `inside`. */
bool pc_may_hold_table(const pc_table_strip *strip, const pc_line_scores *scores, float toll) {
    float sum = 0, below = 0;
    for (size_t i = strip->count; i--;) {
        if (may_head_columns(strip, i) || heads_run(strip, i)) return true;
        float own = scores[i].inside + (is_likely_row(strip, i) ? LIKELY : 0);
        sum = PC_MAX(sum, 0) + own + (below > 0 ? LIKELY / 2 : 0);
        if (sum >= toll) return true;
        below = own;
    }
    return false;
}

/* True for a line of one cell with no vertical rule beside it. */
static bool is_outside(const pc_table_strip *strip, size_t index) {
    return strip->lines[index].count == 1 && verticals(&strip->facts[index]) == 0;
}

/* True for the last line of a paragraph. */
static bool ends_sentence(const pc_table_strip *strip, size_t index) {
    const pc_line_facts *f = &strip->facts[index];
    return is_outside(strip, index) && f->first.first == PC_SIGN_LOWER && f->first.last == PC_SIGN_STOP && index &&
           strip->lines[index - 1].count == 1;
}

void pc_trim_table_span(const pc_table_strip *strip, pc_table_span *span) {
    while (span->first + 1 < span->end && ends_sentence(strip, span->first)) span->first++;
    span->header_end = PC_MAX(span->header_end, span->first);
    uint32_t end = span->end, first = span->first;
    while (end > span->header_end + 1 && is_outside(strip, end - 1)) end--;
    if (verticals(&strip->facts[end - 1]) >= FRAME && strip->facts[end].rules.drawn > 0) span->end = end;
    while (first + 1 < span->end && is_outside(strip, first)) first++;
    if (strip->facts[first].outer_verticals >= FRAME && strip->facts[first].rules.drawn > 0)
        span->first = first, span->header_end = PC_MAX(span->header_end, first);
}
