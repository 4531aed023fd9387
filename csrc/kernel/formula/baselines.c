/* The layout pass: puts nodes on their baselines, and gives them their indices and exponents. */
#include "kernel/formula/nodes.h"

enum { DEEPEST = 24 }; /* levels of indices, fractions and brackets; what lies deeper stays a row of its signs */

static void push_reversed(pc_math *m, pc_row *stack, pc_rows rows) {
    while (rows.count)
        for (pc_row row = PC_POP(rows); row.count;) PC_PUSH(m, *stack, PC_POP(row));
}

static pc_row leaves_of(pc_math *m, pc_row nodes) {
    pc_row leaves = {0}, waiting = {0};
    push_reversed(m, &waiting, (pc_rows){&nodes, 1, 0});
    while (waiting.count) {
        pc_node *node = PC_POP(waiting);
        push_reversed(m, &waiting, node->in->sup);
        push_reversed(m, &waiting, node->in->sub);
        push_reversed(m, &waiting, node->in->parts);
        if (pc_has_scripts(node)) pc_structure_of(m, node)->sub = pc_structure_of(m, node)->sup = (pc_rows){0};
        if (!node->in->parts.count) PC_PUSH(m, leaves, node);
    }
    return leaves;
}

/* Each part should make one row. If it does not, its rows follow each other. */
static void parse_parts(pc_math *m, pc_node *node, pc_nesting inner) {
    pc_rows parts = node->in->parts;
    for (size_t i = 0; i < parts.count; i++) {
        pc_rows rows = pc_read_rows(m, parts.items[i], inner);
        if (rows.count) parts.items[i] = rows.items[0];
        for (size_t j = 1; j < rows.count; j++) pc_extend(m, &parts.items[i], rows.items[j]);
    }
    node->is_parsed = true;
    if (!(node->kind & (PC_ROOT | PC_ACCENT))) return;
    const pc_node *base = pc_main_node(parts.items[0]);
    node->y = base->y, node->size = base->size, node->is_centred = base->is_centred;
}

/* TeX's tall signs have the font size of the text wherever they stand, so they are judged by other things. */
static bool is_small(const pc_node *node, double largest, double size) {
    if (node->kind != PC_FENCE)
        return node->size < largest || (node->is_centred && !node->in->parts.count && node->bottom - node->top < size);
    PC_EACH_NODE(inner, node->in->parts.items[0]) {
        if (!(inner->size < largest)) return false;
    }
    return true;
}

/* Where the indices of `base` end that start at `start`. */
static size_t end_of_scripts(const pc_math *m, pc_row nodes, size_t start, const pc_node *base, const pc_node *line,
                             bool is_script) {
    const pc_node *first = nodes.items[start];
    double size = line->size, baseline = pc_baseline(m, line);
    /* In an index, the next level may be no smaller. Nor need an index be smaller than the terms of a fraction. */
    bool is_beside =
        first->left > base->right - m->t.LEVEL * size && fabs(pc_rise(m, first, line)) < m->t.SAME_SIZE_SHIFT;
    double largest = size * ((is_script && is_beside) || line->is_centred ? m->t.SAME_SIZE : m->t.SCRIPT_RATIO);
    double leftmost = pc_most(base->left + (base->right - base->left) / 3, base->right - 4 * size / 3);
    double right = base->right, reach = m->t.SCRIPT_REACH * size;
    double top = pc_least(base->top, baseline - size / 2) - reach, bottom = pc_most(base->bottom, baseline) + reach;
    for (size_t index = start; index < nodes.count; index++) {
        const pc_node *node = nodes.items[index];
        bool is_near = leftmost <= node->left && node->left < right + m->t.SCRIPT_GAP * size &&
                       pc_is_between(top, node->y, bottom);
        if (!is_near || !is_small(node, largest, size) || node->kind == PC_PROSE) return index;
        /* The exponent of an index may be level with the line. */
        if (pc_is_level(m, node, line) && (node->is_centred || node->size > m->t.SCRIPT_RATIO * first->size))
            return index;
        right = pc_most(right, node->right);
    }
    return nodes.count;
}

static pc_node *empty_base(pc_math *m, pc_row row, const pc_node *line) {
    const pc_node *start = row.items[0];
    return pc_new_node(m, PC_EMPTY, (pc_token){PC_LITERAL(""), 0, NULL}, start->left, start->left, pc_baseline(m, line),
                       line->size, start->first, start->first, line->font);
}

/* Whether a row is stacked with the base's other indices. Those of a tensor follow each other. */
static bool has_room(const pc_math *m, const pc_node *base, pc_row script, bool is_raised, double size) {
    pc_rows alike = is_raised ? base->in->sup : base->in->sub, others = is_raised ? base->in->sub : base->in->sup;
    double left = script.items[0]->left;
    if (alike.count) return left <= pc_middle(PC_LAST(PC_LAST(alike)));
    return !others.count || pc_is_in(base->text, PC_MATH_INTEGRALS) ||
           left <= PC_LAST(PC_LAST(others))->right - m->t.LEVEL * size / 2;
}

/* Makes rows the indices and exponents of the last node, or of an empty base after it. */
static void attach(pc_math *m, pc_row *row, pc_rows scripts, const pc_node *line) {
    double left = INFINITY;
    for (size_t i = 0; i < scripts.count; i++) left = pc_least(left, scripts.items[i].items[0]->left);
    if (PC_LAST(*row)->has_limits || left - PC_LAST(*row)->right > m->t.DETACHED * line->size)
        PC_PUSH(m, *row, empty_base(m, scripts.items[0], line));
    for (size_t i = 0; i < scripts.count; i++) {
        pc_row script = scripts.items[i];
        bool is_raised = pc_rise(m, pc_main_node(script), line) > 0;
        if (!has_room(m, PC_LAST(*row), script, is_raised, line->size)) PC_PUSH(m, *row, empty_base(m, script, line));
        pc_math_structure *structure = pc_structure_of(m, PC_LAST(*row));
        pc_rows *alike = is_raised ? &structure->sup : &structure->sub;
        PC_PUSH(m, *alike, script);
        pc_cover(PC_LAST(*row), script);
    }
}

static bool is_prescript(const pc_math *m, pc_row row, const pc_node *node) {
    double size = node->size, right = PC_LAST(row)->right;
    if (!(fabs(node->left - right) < m->t.DETACHED * size && right - row.items[0]->left < m->t.WIDEST_PRESCRIPT * size))
        return false;
    const pc_node *main = pc_main_node(row);
    return fabs(pc_rise(m, main, node)) < m->t.SCRIPT_GAP && main->size < m->t.SCRIPT_RATIO * size;
}

/* Starts a row with a node. The last rows are taken back if they are indices before it, and get an empty base. */
static void start_row(pc_math *m, pc_rows *rows, pc_node *node) {
    pc_row row = {0};
    size_t count = 0;
    for (; rows->count && count < 2 && is_prescript(m, PC_LAST(*rows), node); count++) rows->count--;
    if (count) {
        pc_rows scripts = {rows->items + rows->count, count, 0};
        PC_PUSH(m, row, empty_base(m, scripts.items[0], node));
        attach(m, &row, scripts, node);
    }
    PC_PUSH(m, row, node);
    PC_PUSH(m, *rows, row);
}

static pc_rows split_rows(pc_math *m, pc_row nodes, pc_nesting of_scripts, bool is_script) {
    pc_rows rows = {0};
    const pc_node *line = nodes.items[0]; /* the node that shows the row's baseline and size */
    start_row(m, &rows, nodes.items[0]);
    for (size_t index = 1, end; index < nodes.count; index++) {
        pc_node *node = nodes.items[index];
        pc_row *row = &PC_LAST(rows);
        if ((node->y == line->y || pc_is_level(m, node, line)) &&
            node->left > PC_LAST(*row)->left - m->t.LEVEL * line->size) {
            if (!node->is_centred && (line->is_centred || node->size > line->size)) line = node;
            PC_PUSH(m, *row, node);
        } else if ((end = end_of_scripts(m, nodes, index, PC_LAST(*row), line, is_script)) > index) {
            attach(m, row, pc_read_rows(m, pc_slice(nodes, index, end), of_scripts), line);
            index = end - 1;
        } else {
            line = node;
            start_row(m, &rows, node);
        }
    }
    return rows;
}

static pc_rows one_row(pc_math *m, pc_row row) {
    pc_rows rows = {pc_math_take(m, 1, sizeof row), 1, 1};
    rows.items[0] = row;
    return rows;
}

pc_rows pc_read_rows(pc_math *m, pc_row nodes, pc_nesting nesting) {
    if (!nodes.count) return (pc_rows){0};
    pc_math_tick(m, nodes.count);
    if (nesting.depth > DEEPEST) return one_row(m, leaves_of(m, nodes));
    pc_nesting inner = {nesting.depth + 1, nesting.is_script}, of_scripts = {nesting.depth + 1, true};
    PC_EACH_NODE(node, nodes) {
        if (node->in->parts.count && !node->is_parsed) parse_parts(m, node, inner);
    }
    if (nodes.count == 1) return one_row(m, pc_copy_row(m, nodes));
    return split_rows(m, pc_with_limits(m, pc_with_fences(m, nodes, inner), of_scripts), of_scripts, nesting.is_script);
}

pc_rows pc_without_overlaps(pc_math *m, pc_rows rows) {
    pc_rows joined = {0};
    pc_node *bounds = NULL; /* of the last row, if it has mathematics */
    for (size_t i = 0; i < rows.count; i++) {
        pc_row row = rows.items[i];
        pc_node *own = pc_has_sure(row) ? empty_base(m, row, row.items[0]) : NULL;
        if (own) pc_cover(own, row);
        double slack = m->t.DETACHED * row.items[0]->size;
        if (bounds && own && pc_most(own->left - bounds->right, bounds->left - own->right) < slack &&
            pc_least(own->bottom, bounds->bottom) - pc_most(own->top, bounds->top) > slack) {
            pc_extend(m, &PC_LAST(joined), row);
            pc_cover(bounds, row);
        } else {
            PC_PUSH(m, joined, row);
            bounds = own;
        }
    }
    return joined;
}
