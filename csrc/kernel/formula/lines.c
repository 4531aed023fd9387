/* Measures a line's gaps, and takes its equation number off. */
#include "kernel/formula/lines.h"

enum { SHORTEST_NUMBER = 3, LONGEST_NUMBER = 8 }; /* nodes, with the parentheses */

typedef struct {
    pc_math *m;
    pc_letters letters;
} spelling;

static bool spell(const pc_node *node, void *state) {
    spelling *s = state;
    pc_add_text(s->m, &s->letters, node->text.utf8);
    return false;
}

pc_string pc_number_text(pc_math *m, pc_row nodes) {
    spelling s = {m, {0}};
    pc_walk(nodes, spell, &s);
    return pc_text_of(s.letters);
}

static bool is_number(pc_math *m, pc_row nodes) {
    if (!PC_IS(nodes.items[0]->text, "(")) return false;
    return pc_ask(m, PC_ASK_IS_EQUATION_NUMBER, 0, (pc_string[]){pc_number_text(m, nodes)}, 1).number;
}

bool pc_is_number_line(pc_math *m, const pc_math_line *line) {
    return line->row.count <= LONGEST_NUMBER && is_number(m, line->row);
}

static double gap_before(pc_row row, size_t index) {
    return row.items[index]->left - row.items[index - 1]->right;
}

static void split_number(pc_math *m, pc_math_line *line) {
    pc_row row = line->row;
    for (size_t length = SHORTEST_NUMBER; length <= LONGEST_NUMBER && length < row.count; length++) {
        size_t rest = row.count - length;
        if (gap_before(row, rest) > m->t.NUMBER_GAP * line->size && is_number(m, pc_slice(row, rest, row.count))) {
            line->row = pc_slice(row, 0, rest), line->number = pc_slice(row, rest, row.count);
            return;
        }
        if (gap_before(row, length) > 2 * m->t.NUMBER_GAP * line->size && is_number(m, pc_slice(row, 0, length))) {
            line->row = pc_slice(row, length, row.count), line->number = pc_slice(row, 0, length);
            return;
        }
    }
}

pc_math_line *pc_make_line(pc_math *m, pc_row nodes) {
    const pc_node *main = pc_main_node(nodes);
    pc_math_line *line = pc_math_take(m, 1, sizeof *line);
    *line = (pc_math_line){.row = nodes, .size = main->size, .baseline = pc_baseline(m, main)};
    split_number(m, line);
    pc_row row = line->row;
    pc_math_box bounds = pc_bounds(row), number = pc_bounds(line->number);
    line->left = bounds.left, line->right = bounds.right;
    line->top = pc_least(bounds.top, number.top), line->bottom = pc_most(bounds.bottom, number.bottom);
    line->gaps = pc_math_take(m, row.count + 1, sizeof *line->gaps);
    line->gaps[0] = line->gaps[row.count] = m->t.WIDEST_GAP;
    for (size_t i = 1; i < row.count; i++)
        if ((line->gaps[i] = gap_before(row, i) / line->size) > m->t.CELL_GAP)
            PC_PUSH(m, line->wide_gaps, (pc_wide_gap){row.items[i - 1]->right, row.items[i]->left});
    return line;
}

double pc_step_from(const pc_math *m, const pc_math_line *line, const pc_math_line *above) {
    if (line->baseline <= above->baseline) return m->t.FARTHEST_ROW;
    double top = pc_least(line->top, line->baseline - m->t.ASCENT * line->size);
    double bottom = pc_most(above->bottom, above->baseline + m->t.DESCENT * above->size);
    return (top - bottom) / line->size + m->t.ASCENT + m->t.DESCENT;
}
