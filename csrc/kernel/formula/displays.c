/* Measures the lines that may be displayed formulas, and aligns the rows of one. */
#include "kernel/formula/lines.h"

enum {
    NEIGHBOURS = 8,    /* lines on each side, among which the margins are sought */
    MOST_COMPARED = 20 /* relations at which rows may be aligned */
};

static bool is_less(const void *one, const void *other) {
    return *(const double *)one < *(const double *)other;
}

/* The median step between two lines of prose. */
static double leading_of(pc_math *m) {
    PC_LIST(double) steps = {0};
    for (size_t i = 1; i < m->lines.count; i++) {
        const pc_math_line *above = m->lines.items[i - 1], *line = m->lines.items[i];
        double step = (line->baseline - above->baseline) / line->size;
        if (fabs(line->left - above->left) < m->t.DISPLAY_INDENT * line->size &&
            above->right - above->left > m->t.SHORTEST_PROSE * line->size && 1 <= step && step < m->t.WIDEST_LEADING)
            PC_PUSH(m, steps, step);
    }
    PC_SORT(m, steps, is_less);
    return steps.count ? (steps.items[(steps.count - 1) / 2] + steps.items[steps.count / 2]) / 2 : m->t.USUAL_LEADING;
}

/* Whether it has a fraction at full size, limits, or a matrix. */
static bool has_display_style(const pc_math *m, const pc_math_line *line) {
    PC_EACH_NODE(node, line->row) {
        if ((node->kind == PC_FRACTION && node->size > m->t.SCRIPT_RATIO * line->size && line->row.count > 1) ||
            (node->kind == PC_LARGE && node->has_limits) || (node->kind == PC_FENCE && node->in->parts.count > 2))
            return true;
    }
    return false;
}

/* Whether a line with wide gaps is an equation, and no row of a table: its first cells have a relation. */
static bool is_equation(const pc_math *m, const pc_math_line *line) {
    double second_cell = line->wide_gaps.count ? line->wide_gaps.items[0].right : line->right;
    unsigned first = 0, kinds = 0;
    size_t count = 0;
    PC_EACH_NODE(node, line->row) {
        if (!(node->left <= second_cell)) continue;
        if (!count++) first = node->kind;
        kinds |= node->kind;
    }
    bool is_long = count > m->t.FEWEST_SIGNS, has_relation = kinds & PC_RELATION || (is_long && first == PC_OPERATOR);
    return has_relation && line->words.count <= m->t.MOST_WORDS && (is_long || first != PC_WORD);
}

/* For each line, whether it is among those that look like a table and are not all equations. */
static bool *find_rows_of_cells(pc_math *m) {
    pc_math_line **lines = m->lines.items;
    bool *are_cells = pc_math_take(m, m->lines.count, sizeof *are_cells);
    for (size_t start = 0, end; start < m->lines.count; start = end) {
        bool is_tabular = lines[start]->is_tabular, is_table = false;
        for (end = start; end < m->lines.count && lines[end]->is_tabular == is_tabular; end++)
            is_table |= is_tabular && !lines[end]->number.count && !is_equation(m, lines[end]);
        is_table = is_table && (end - start > 1 || !has_display_style(m, lines[start]));
        for (size_t i = start; i < end; i++) are_cells[i] = is_table;
    }
    return are_cells;
}

/* Whether a line is close under the one before it, which is a row of cells or has one under it. */
static bool is_step_at_cells(const pc_math *m, const bool *are_cells, size_t index) {
    return index && index < m->lines.count && (are_cells[index - 1] || are_cells[index]) &&
           pc_step_from(m, m->lines.items[index], m->lines.items[index - 1]) < m->results.leading + m->t.SPACE_ABOVE;
}

/* A cell may have a line to itself. */
static bool is_cell(const pc_math *m, const bool *are_cells, size_t index) {
    const pc_math_line *line = m->lines.items[index];
    return line->is_in_table || are_cells[index] ||
           (!line->number.count &&
            (is_step_at_cells(m, are_cells, index) || is_step_at_cells(m, are_cells, index + 1)));
}

static bool is_sure(const pc_node *node, void *state) {
    (void)state;
    return node->is_sure;
}

static bool is_mostly_math(const pc_math *m, const pc_math_line *line) {
    if (!line->spans.count && !(pc_has_kind(line->row, PC_RELATION) && pc_walk(line->row, is_sure, NULL))) return false;
    double width = 0;
    for (size_t i = 0; i < line->spans.count; i++) {
        pc_stretch span = line->spans.items[i];
        width += line->row.items[span.end - 1]->right - line->row.items[span.first]->left;
    }
    return width >= m->t.LEAST_MATH_SHARE * (line->right - line->left) ||
           line->words.count <= (line->number.count ? m->t.MOST_WORDS : m->t.FEW_WORDS);
}

static bool is_centred_in(const pc_math *m, const pc_math_line *line, double left, double right) {
    return fabs(left + right - line->left - line->right) / 2 < m->t.OFF_CENTRE * line->size &&
           line->left - left > m->t.CENTRED_INDENT * line->size;
}

/* Compares a line with the prose near it, in its column. */
static void measure_margins(const pc_math *m, pc_display_candidate *candidate) {
    size_t index = candidate->line, prose = 0, columns = 0;
    const pc_math_line *line = m->lines.items[index];
    double left = INFINITY, right = -INFINITY;
    for (size_t i = index > NEIGHBOURS ? index - NEIGHBOURS : 0; i <= index + NEIGHBOURS && i < m->lines.count; i++) {
        const pc_math_line *other = m->lines.items[i];
        bool is_in_column = other->left < line->right && other->right > line->left - m->t.COLUMN_REACH * line->size;
        bool is_prose = other->row.items[0]->kind == PC_PROSE || other->words.count > m->t.FEW_WORDS;
        if (i == index || !is_in_column || !is_prose) continue;
        candidate->margin = prose++ ? pc_least(candidate->margin, other->left) : other->left;
        candidate->is_flush |= fabs(other->left - line->left) < m->t.ALIGNED * line->size;
        if (!(other->right > line->left)) continue;
        candidate->is_centred |= is_centred_in(m, line, other->left, other->right);
        columns++, left = pc_least(left, other->left), right = pc_most(right, other->right);
    }
    candidate->is_centred |=
        columns ? is_centred_in(m, line, left, right) : is_centred_in(m, line, 0, m->page.content->frame.width);
}

static bool count_down(const pc_node *node, void *missing) {
    (void)node;
    return --*(double *)missing <= 0;
}

static pc_display_candidate measure(const pc_math *m, size_t index) {
    const pc_math_line *line = m->lines.items[index], *above = index ? m->lines.items[index - 1] : NULL;
    const pc_math_line *below = index + 1 < m->lines.count ? m->lines.items[index + 1] : NULL;
    pc_row row = line->row;
    double missing_signs = m->t.FEWEST_SIGNS;
    pc_display_candidate candidate = {
        .line = index,
        .left = line->left,
        .right = line->right,
        .size = line->size,
        .above_left = above ? above->left : INFINITY,
        .above_right = above ? above->right : INFINITY,
        .step_above = above ? pc_step_from(m, line, above) : INFINITY,
        .step_below = below ? pc_step_from(m, below, line) : INFINITY,
        .has_number = line->number.count,
        .has_bullet = pc_is_in(row.items[0]->text, PC_MATH_ITEM_MARKS),
        .has_words = line->words.count,
        .has_signs = line->spans.count && pc_walk(row, count_down, &missing_signs),
        .starts_with_math = line->spans.count && !line->spans.items[0].first,
        .is_label = line->words.count && line->words.items[0] == row.items[0] && row.count > 1 &&
                    row.items[1]->kind == PC_NUMBER,
        .has_display_style = has_display_style(m, line),
    };
    measure_margins(m, &candidate);
    return candidate;
}

void pc_find_display_candidates(pc_math *m) {
    PC_LIST(pc_display_candidate) candidates = {0};
    m->results.leading = leading_of(m);
    const bool *are_cells = find_rows_of_cells(m);
    for (size_t i = 0; i < m->lines.count; i++)
        if (!is_cell(m, are_cells, i) && is_mostly_math(m, m->lines.items[i])) PC_PUSH(m, candidates, measure(m, i));
    m->results.candidates = candidates.items, m->results.candidate_count = candidates.count;
}

/* ---- The rows of one display. ---- */

/* 2 if the row has a relation at `x`, and 1 more if it starts no sooner. */
static size_t fit_at(const pc_math_line *line, double x, double slack) {
    size_t fit = line->left > x - slack;
    PC_EACH_NODE(node, line->row) {
        if (node->kind == PC_RELATION && fabs(node->left - x) < slack) return fit + 2;
    }
    return fit;
}

/* Finds the place of the relation in the first two rows that suits the rows best. False unless it suits them all. */
static bool find_alignment(pc_math_line **rows, size_t count, double slack, double *place) {
    size_t compared = 0, best = 0;
    bool suits_all = false;
    for (size_t row = 0; row < 2; row++) {
        PC_EACH_NODE(node, rows[row]->row) {
            if (node->kind != PC_RELATION || compared++ >= MOST_COMPARED) continue;
            size_t total = 0, suited = 0;
            for (size_t i = 0; i < count; i++) {
                size_t fit = fit_at(rows[i], node->left, slack);
                total += fit, suited += fit > 0;
            }
            if (total > best) best = total, *place = node->left, suits_all = suited == count;
        }
    }
    return suits_all;
}

static bool are_centred(pc_math_line **rows, size_t count, double slack) {
    double least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        double middle = (rows[i]->left + rows[i]->right) / 2;
        least = pc_least(least, middle), most = pc_most(most, middle);
    }
    return most - least < 2 * slack;
}

pc_string pc_write_display(pc_math *m, pc_math_line **rows, size_t count) {
    if (count == 1) return pc_write_latex(m, rows[0]->row, false);
    double slack = m->t.ALIGNED * rows[0]->size, place = 0;
    bool is_aligned = find_alignment(rows, count, slack, &place);
    size_t columns = !is_aligned && are_centred(rows, count, slack) ? 1 : 2;
    pc_texts cells = {0};
    for (size_t i = 0; i < count; i++) {
        pc_row row = rows[i]->row;
        size_t cut = 0;
        PC_EACH_NODE(node, row) cut += is_aligned && node->left < place - slack;
        if (columns == 2) PC_PUSH(m, cells, pc_write_latex(m, pc_slice(row, 0, cut), false));
        PC_PUSH(m, cells, pc_write_latex(m, pc_slice(row, cut, row.count), false));
    }
    return pc_ask(m, PC_ASK_ROWS, columns, cells.items, cells.count).text;
}
