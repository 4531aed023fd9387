/* Tells the lines that are rows of a table, by their gaps and by the page's rules. */
#include "kernel/formula/lines.h"

enum {
    MOST_COMPARED_GAPS = 30,
    MOST_RULE_LENGTHS = 200 /* on a page; only a drawing has more */
};

static bool share_a_gap(const pc_math_line *above, const pc_math_line *line) {
    for (size_t i = 0; i < PC_MIN(above->wide_gaps.count, (size_t)MOST_COMPARED_GAPS); i++)
        for (size_t j = 0; j < PC_MIN(line->wide_gaps.count, (size_t)MOST_COMPARED_GAPS); j++) {
            pc_wide_gap upper = above->wide_gaps.items[i], lower = line->wide_gaps.items[j];
            if (pc_most(upper.left, lower.left) < pc_least(upper.right, lower.right)) return true;
        }
    return false;
}

void pc_mark_tabular(pc_math *m) {
    pc_math_line *above = NULL;
    PC_EACH_LINE(line, m) {
        line->is_tabular = line->wide_gaps.count >= m->t.MANY_GAPS;
        for (size_t i = 0; i < line->wide_gaps.count; i++) {
            pc_wide_gap gap = line->wide_gaps.items[i];
            line->is_tabular |= gap.right - gap.left > m->t.LONE_CELL_GAP * line->size;
        }
        if (above && share_a_gap(above, line) && pc_step_from(m, line, above) < m->t.FARTHEST_ROW)
            above->is_tabular = line->is_tabular = true;
        above = line;
    }
}

static bool has_cells(const pc_math_line *line) {
    return line->wide_gaps.count && !line->number.count;
}

bool pc_may_have_tables(const pc_math *m) {
    size_t rules = 0, with_cells = 0;
    PC_EACH(pc_mark, bar, m->bars) rules += !bar->is_used;
    PC_EACH_LINE(line, m) with_cells += has_cells(line);
    return rules > 1 && with_cells;
}

typedef PC_LIST(pc_math_line *) line_list;

static bool is_higher(const void *one, const void *other) {
    return (*(pc_math_line *const *)one)->baseline < (*(pc_math_line *const *)other)->baseline;
}

/* The first of the lines, sorted from the top, whose baseline is under `y`. */
static size_t first_under(line_list lines, double y) {
    size_t index;
    PC_BISECT(index, lines, y < lines.items[index]->baseline);
    return index;
}

static line_list lines_between(line_list lines, double top, double bottom) {
    size_t start = first_under(lines, top), end = first_under(lines, bottom);
    return start < end ? (line_list){lines.items + start, end - start, 0} : (line_list){0};
}

static bool is_ruled(const pc_math *m, pc_math_box table) {
    PC_EACH(pc_mark, rule, m->bars) {
        double shared = pc_least(rule->right, table.right) - pc_most(rule->left, table.left);
        if (!rule->is_used && shared > m->t.RULE_SHARE * (table.right - table.left) &&
            pc_is_between(table.top - m->t.RULE_REACH, rule->top, table.bottom + m->t.RULE_REACH))
            return true;
    }
    return false;
}

static bool is_within(const pc_math_line *line, pc_math_box box) {
    return box.left - 1 <= line->left && line->right <= box.right + 1;
}

/* Marks the lines between two rules if they are one row, or have cells and no full line of prose. */
static void mark_between(pc_math *m, line_list from_top, pc_math_box box) {
    line_list lines = lines_between(from_top, box.top, box.bottom);
    size_t count = 0;
    bool has_prose = false, are_cells = false;
    pc_math_tick(m, lines.count);
    PC_EACH(pc_math_line, line, lines) {
        if (!is_within(line, box)) continue;
        count++;
        are_cells |= has_cells(line);
        has_prose |=
            line->row.items[0]->kind == PC_PROSE && line->right - line->left > m->t.FULL_SHARE * (box.right - box.left);
    }
    if (count != 1 && (has_prose || !are_cells)) return;
    PC_EACH(pc_math_line, line, lines) {
        if (is_within(line, box) && !line->number.count) line->is_in_table = line->is_tabular = true;
    }
}

static void mark_between_rules(pc_math *m, line_list from_top) {
    PC_LIST(pc_math_box) lengths = {0}; /* with the ends in whole points, and the height of the last such rule */
    PC_EACH(pc_mark, rule, m->bars) {
        if (rule->is_used) continue;
        pc_math_box box = {rint(rule->left), rule->top, rint(rule->right), rule->top};
        size_t i = 0;
        while (i < lengths.count && !(lengths.items[i].left == box.left && lengths.items[i].right == box.right)) i++;
        pc_math_tick(m, i);
        if (i < lengths.count) {
            box.top = lengths.items[i].bottom;
            mark_between(m, from_top, box);
            lengths.items[i] = box;
        } else if (lengths.count < MOST_RULE_LENGTHS) {
            PC_PUSH(m, lengths, box);
        }
    }
}

void pc_mark_tables(pc_math *m, pc_math_box *tables, size_t *table_count) {
    line_list from_top = {0};
    PC_EACH_LINE(line, m) PC_PUSH(m, from_top, line);
    PC_SORT(m, from_top, is_higher);
    size_t kept = 0;
    for (size_t i = 0; i < *table_count; i++) {
        pc_math_tick(m, m->bars.count);
        if (!is_ruled(m, tables[i])) continue;
        pc_math_box table = tables[kept++] = tables[i];
        line_list inside = lines_between(from_top, table.top, table.bottom);
        PC_EACH(pc_math_line, line, inside) {
            if (table.left < line->right && line->left < table.right) line->is_in_table = line->is_tabular = true;
        }
    }
    *table_count = kept;
    mark_between_rules(m, from_top);
}
