/* Measures each line of a strip: its cells, the rules around it, and the run of rows that it is in. */
#include <math.h>
#include <string.h>

#include "base/ascii.h"
#include "model/tables.h"

/* In ems. */
static const float ALIGNED = 0.15f, BRACKET = 0.6f, LONG_CELL = 14, FARTHEST_ROW = 8;
static const float LONG_RULE = 0.6f;  /* share of the width of the rows near it */
static const float SAME_LEVEL = 1.5f; /* points */

static bool is_year(const uint8_t *text, size_t length) {
    if (length < 4 || !(!memcmp(text, "19", 2) || !memcmp(text, "20", 2)) || !pc_is_digit(text[2]) ||
        !pc_is_digit(text[3]))
        return false;
    return length == 4 || (length < 10 && !pc_is_digit(text[4]) && text[4] != '.' && text[4] != ',');
}

/* A number with decimals or thousands, which no heading of a column is. */
static bool is_amount(const uint8_t *text, size_t length) {
    for (size_t i = 1; i + 1 < length; i++)
        if ((text[i] == '.' || text[i] == ',') && pc_is_digit(text[i - 1]) && pc_is_digit(text[i + 1])) return true;
    return false;
}

static void measure_cells(const pc_page_content *content, const pc_cell_line *line, pc_line_facts *f) {
    const pc_line_cell *first = line->cells, *last = first + line->count - 1;
    f->narrowest_gap = line->count > 1 ? PC_FAR : 0;
    for (const pc_line_cell *cell = first; cell <= last; cell++) {
        const uint8_t *text = content->text + cell->text.start;
        size_t length = cell->text.length;
        const pc_page_font *font = &content->fonts[cell->style->font];
        float width = (cell->right - cell->left) / line->size;
        bool is_number = cell->kind == PC_TEXT_NUMBER;
        f->numbers += is_number;
        f->amounts += is_number && is_amount(text, length);
        f->years += is_number && is_year(text, length);
        f->bold += font->bold_source || cell->style->flags & PC_STYLE_PAINTED_BOLD;
        f->colons += length && text[length - 1] == ':';
        f->equals += !is_number && memchr(text, '=', length);
        f->capitals += length > 2 && (uint8_t)(text[0] - 'A') < 26 && (uint8_t)(text[length - 2] - 'A') < 26;
        f->long_cells += width >= LONG_CELL;
        f->fixed_pitch += font->fixed_pitch;
        f->prefixes += cell->has_prefix;
        f->leaders += cell->has_leader;
        f->words += (float)cell->words;
        f->widest_cell = PC_MAX(f->widest_cell, width);
        if (cell == first) continue;
        float gap = (cell->left - cell[-1].right) / line->size;
        f->widest_gap = PC_MAX(f->widest_gap, gap), f->narrowest_gap = PC_MIN(f->narrowest_gap, gap);
    }
    float *shares[] = {&f->numbers, &f->amounts,     &f->years,    &f->bold,    &f->colons,  &f->long_cells,
                       &f->equals,  &f->fixed_pitch, &f->prefixes, &f->leaders, &f->capitals};
    for (size_t i = 0; i < PC_COUNT(shares); i++) *shares[i] /= (float)line->count;
    const uint8_t *text = content->text + first->text.start;
    pc_read_wording(&f->first, text, first->text.length);
    if (last == first) f->last = f->first;
    if (last != first) pc_read_wording(&f->last, content->text + last->text.start, last->text.length);
    enum { LABEL = 9 }; /* bytes */
    size_t start = PC_MIN(first->text.length, LABEL + 0u);
    f->is_caption = f->first.lead == PC_LEAD_LABEL
                        ? pc_has_word(text, start, "|table|tab|tabelle|tableau|tabla|cuadro|exhibit|figure|fig|")
                        : memchr(text, ':', start) && pc_has_word(text, start, "|source|sources|note|notes|quelle|");
    f->size = PC_MAX(last->segment->style.size, 0.01f);
    f->rgb = last->style->fill < 0 ? 0 : pc_pack_color(content->colors[last->style->fill]);
}

void pc_measure_fit(const pc_cell_line *line, const pc_cell_line *other, pc_fit *fit) {
    int aligned = 0, closed = 0, bridging = 0, numbers = 0, words = 0, alone = 0;
    const pc_line_cell *near = other->cells, *end = near + other->count;
    float slack = ALIGNED * line->size, bracket = BRACKET * line->size;
    for (uint32_t i = 0; i < line->count; i++) {
        const pc_line_cell *cell = &line->cells[i];
        while (near < end && near->right < cell->left) near++;
        if (near == end || near->left > cell->right) {
            alone++;
            continue;
        }
        float left = near->left - cell->left, right = near->right - cell->right;
        int is_number = cell->kind == PC_TEXT_NUMBER, meets_number = near->kind == PC_TEXT_NUMBER;
        aligned += (fabsf(left) < slack) | (fabsf(near->hang - cell->hang) < slack) | (fabsf(right) < slack) |
                   (fabsf(left + right) < 2 * slack) | (meets_number & is_number & (fabsf(right) < bracket));
        closed += i && near->left < cell[-1].right;
        bridging += near + 1 < end && near[1].left < cell->right;
        numbers += meets_number & is_number, words += meets_number & !is_number;
    }
    float count = (float)line->count;
    *fit = (pc_fit){(float)aligned / count,  pc_ratio((float)closed, count - 1),
                    (float)bridging / count, (float)numbers / count,
                    (float)words / count,    (float)alone / count};
}

static void link_rows(const pc_table_strip *strip) {
    int32_t row = -1;
    for (size_t i = 0; i < strip->count; i++) {
        strip->facts[i].row_above = row;
        if (strip->lines[i].count > 1) row = (int32_t)i;
    }
    row = -1;
    for (size_t i = strip->count; i--;) {
        strip->facts[i].row_below = row;
        if (strip->lines[i].count > 1) row = (int32_t)i;
    }
}

static bool lines_up(const pc_table_strip *strip, const pc_cell_line *row, const pc_cell_line *next) {
    if (next->baseline - row->baseline > FARTHEST_ROW * next->size) return false;
    pc_fit down = pc_fit_lines(strip, row, next), up = pc_fit_lines(strip, next, row);
    return PC_MAX(down.closed, up.closed) < 0.3f &&
           (PC_MAX(down.aligned, up.aligned) > 0.55f || (down.numbers_with_numbers >= 0.5f && down.aligned >= 0.5f));
}

/* True if the first cell of `next` was drawn before the second of `row`, as page columns are. OCR tells nothing. */
static bool is_drawn_downwards(const pc_cell_line *row, const pc_cell_line *next) {
    return next->cells[0].right < row->cells[1].left && next->cells[0].segment->drawn < row->cells[1].segment->drawn &&
           next->cells[0].style->confidence < 0;
}

/* True if the row lines up with one of the last few in the run from `first`, as a credit need not with a debit. */
static bool goes_on_run(const pc_table_strip *strip, int32_t first, int32_t row) {
    enum { COMPARED = 4 };
    int32_t other = strip->facts[row].row_above;
    for (int i = 0; i < COMPARED && other >= first; i++, other = strip->facts[other].row_above)
        if (lines_up(strip, &strip->lines[other], &strip->lines[row])) return true;
    /* The first credit under debits has only its label in line. */
    const pc_cell_line *line = &strip->lines[row], *above = &strip->lines[strip->facts[row].row_above];
    pc_fit fit = pc_fit_lines(strip, line, above);
    return above + 1 == line && strip->facts[row].numbers > 0 && strip->facts[row - 1].numbers > 0 &&
           line->baseline - above->baseline < FARTHEST_ROW / 4 * line->size && fit.aligned + fit.alone == 1 &&
           fit.aligned > 0;
}

static void measure_runs(const pc_table_strip *strip) {
    int32_t first = !strip->count ? -1 : strip->lines[0].count > 1 ? 0 : strip->facts[0].row_below;
    while (first >= 0) {
        float rows = 0, numbers = 0, long_cells = 0, downwards = 0, cells = 0;
        int32_t last = first, next;
        for (;; last = next) {
            const pc_line_facts *f = &strip->facts[last];
            rows++, numbers += f->numbers, long_cells += f->long_cells, cells += (float)strip->lines[last].count;
            if ((next = f->row_below) < 0 || !goes_on_run(strip, first, next)) break;
            downwards += is_drawn_downwards(&strip->lines[last], &strip->lines[next]);
        }
        for (pc_line_facts *f = &strip->facts[first]; f <= &strip->facts[last]; f++) {
            f->run_first = (uint32_t)first, f->run_end = (uint32_t)last + 1;
            f->run_rows = rows, f->run_numbers = numbers / rows, f->run_long = long_cells / rows;
            f->run_downwards = pc_ratio(downwards, rows - 1), f->run_cells = cells / rows;
        }
        first = next;
    }
}

/* Adds each level of rules to the line under it. */
static void add_rules(const pc_table_strip *strip, const pc_edges *rules, bool are_typed) {
    size_t below = 0;
    for (size_t first = 0, end; first < rules->count; first = end) {
        pc_rules_above level = {
            .left = INFINITY, .right = -INFINITY, .position = rules->items[first].position, .is_typed = are_typed};
        while (below < strip->count && pc_line_middle(&strip->lines[below]) < level.position) below++;
        for (end = first; end < rules->count; end++) {
            const pc_edge *rule = &rules->items[end];
            if (end > first && !(rule->position - level.position < SAME_LEVEL)) break;
            if (rule->end < strip->left || rule->start > strip->right) continue;
            level.left = PC_MIN(level.left, rule->start), level.right = PC_MAX(level.right, rule->end);
            level.drawn += rule->end - rule->start, level.pieces++;
        }
        pc_rules_above *known = &strip->facts[below].rules;
        level.levels = known->levels += level.pieces > 0;
        if (level.pieces > 0 && (below < strip->count ? level.drawn + 1 >= known->drawn : known->drawn == 0))
            *known = level;
    }
}

static bool has_long_rule(const pc_table_strip *strip, size_t index) {
    const pc_line_facts *f = &strip->facts[PC_MIN(index, strip->count - 1)];
    int32_t row = index < strip->count && strip->lines[index].count > 1 ? (int32_t)index
                  : f->row_above >= 0                                   ? f->row_above
                                                                        : f->row_below;
    float width = row < 0 ? strip->right - strip->left : strip->lines[row].right - strip->lines[row].left;
    return strip->facts[index].rules.drawn > LONG_RULE * width;
}

static void link_rules(const pc_table_strip *strip) {
    int32_t ruled = -1;
    for (size_t i = 0; i < strip->count; i++)
        strip->facts[i].rule_above = ruled = has_long_rule(strip, i) ? (int32_t)i : ruled;
    ruled = -1;
    for (size_t i = strip->count; i; i--)
        strip->facts[i - 1].rule_below = ruled = has_long_rule(strip, i) ? (int32_t)i : ruled;
}

static size_t first_line_from(const pc_table_strip *strip, float y) {
    size_t low = 0, high = strip->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (pc_line_middle(&strip->lines[middle]) < y)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void add_verticals(const pc_table_strip *strip, const pc_edges *rules) {
    for (size_t at = 0; at < rules->count; at++) {
        const pc_edge *rule = &rules->items[at];
        size_t first = first_line_from(strip, rule->start);
        for (size_t i = first; i < strip->count && pc_line_middle(&strip->lines[i]) < rule->end; i++) {
            pc_line_facts *f = &strip->facts[i];
            bool is_inner = rule->position > strip->left && rule->position < strip->right;
            *(is_inner ? &f->inner_verticals : &f->outer_verticals) += 1;
            f->verticals_from_above += i > first;
            f->inner_from_above += i > first && is_inner;
        }
    }
}

void pc_measure_strip(pc_table_strip *strip, const pc_edges rules[2], const pc_edges *typed_rules) {
    memset(strip->facts, 0, (strip->count + 1) * sizeof *strip->facts);
    strip->left = INFINITY, strip->right = -INFINITY;
    if (!strip->count) return;
    for (size_t i = 0; i < strip->count; i++) {
        strip->left = PC_MIN(strip->left, strip->lines[i].left);
        strip->right = PC_MAX(strip->right, strip->lines[i].right);
        measure_cells(strip->content, &strip->lines[i], &strip->facts[i]);
    }
    link_rows(strip);
    measure_runs(strip);
    add_rules(strip, &rules[PC_HORIZONTAL], false);
    add_rules(strip, typed_rules, true);
    link_rules(strip);
    add_verticals(strip, &rules[PC_VERTICAL]);
}
