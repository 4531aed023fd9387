/* Makes one node of a pair of tall brackets and what is between them, and of a brace with its cases. */
#include "kernel/formula/nodes.h"

enum {
    MOST_OPEN = 24, /* brackets */
    MOST_CELLS = 2500,
    REST_OF_LINE = 20 /* nodes that are looked at, to tell where cases end */
};

/* ---- The cells of a matrix. Producers draw it by rows or by columns. ---- */

typedef struct {
    const pc_node *main;
    double baseline;
    pc_row nodes;
} matrix_row;
typedef PC_LIST(matrix_row) matrix_rows;
typedef PC_LIST(double) cut_list;

static bool is_higher(const void *one, const void *other) {
    return ((const matrix_row *)one)->baseline < ((const matrix_row *)other)->baseline;
}

/* The rows from the top, with those on one baseline joined. */
static matrix_rows rows_of_matrix(pc_math *m, pc_rows rows) {
    matrix_rows lines = {0};
    for (size_t i = 0; i < rows.count; i++) {
        const pc_node *main = pc_main_node(rows.items[i]);
        PC_PUSH(m, lines, (matrix_row){main, pc_baseline(m, main), rows.items[i]});
    }
    PC_SORT(m, lines, is_higher);
    size_t kept = 0;
    for (size_t i = 0; i < lines.count; i++) {
        if (kept && fabs(pc_rise(m, lines.items[i].main, lines.items[kept - 1].main)) < m->t.SAME_ROW)
            pc_extend(m, &lines.items[kept - 1].nodes, lines.items[i].nodes);
        else
            lines.items[kept++] = lines.items[i];
    }
    lines.count = kept;
    for (size_t i = 0; i < lines.count; i++) PC_SORT(m, lines.items[i].nodes, pc_is_left_of);
    return lines;
}

/* Where the columns after the first start. A column ends where no row has ink for a stretch. */
static cut_list column_starts(pc_math *m, matrix_rows lines, bool is_cases) {
    pc_row nodes = {0};
    cut_list cuts = {0};
    double size = -INFINITY;
    for (size_t i = 0; i < lines.count; i++) {
        pc_extend(m, &nodes, lines.items[i].nodes);
        size = pc_most(size, lines.items[i].main->size);
    }
    if (lines.count == 1 && pc_has_kind(nodes, PC_RELATION | PC_STOP)) return cuts; /* a list */
    PC_SORT(m, nodes, pc_is_left_of);
    double least_gap = m->t.COLUMN_GAP * size * (lines.count > 1 ? 1 : 2), right = nodes.items[0]->right;
    PC_EACH_NODE(node, nodes) {
        if (node->left - right > least_gap) PC_PUSH(m, cuts, node->left);
        right = pc_most(right, node->right);
    }
    if (cuts.count * lines.count > MOST_CELLS) cuts.count = 0;
    if (is_cases) cuts.count = PC_MIN(cuts.count, 1u);
    return cuts;
}

static void fill_cells(pc_math *m, pc_math_structure *fence, pc_rows rows, bool is_cases) {
    matrix_rows lines = rows_of_matrix(m, rows);
    cut_list cuts = column_starts(m, lines, is_cases);
    fence->columns = cuts.count + 1;
    for (size_t i = 0; i < lines.count; i++) {
        pc_row row = lines.items[i].nodes;
        for (size_t column = 0, start = 0, end = 0; column < fence->columns; column++, start = end) {
            while (end < row.count && (column == cuts.count || row.items[end]->left < cuts.items[column])) end++;
            PC_PUSH(m, fence->parts, pc_slice(row, start, end));
        }
    }
}

/* ---- Pairing the brackets. ---- */

/* The nodes so far, among which some brackets wait for their partners. */
typedef struct {
    pc_math *m;
    pc_nesting inner;
    pc_row done;
    size_t opened[MOST_OPEN], open_count; /* places in `done` */
} pairing;

/* Cases have no closer. */
static pc_node *make_fence(pairing *p, pc_node *opener, pc_row nodes, pc_node *closer) {
    pc_math *m = p->m;
    pc_rows rows = pc_read_rows(m, nodes, p->inner);
    pc_row members = pc_copy_row(m, PC_ROW(opener, closer ? closer : opener));
    for (size_t i = 0; i < rows.count; i++) pc_extend(m, &members, rows.items[i]);
    pc_node *fence = pc_around(m, PC_FENCE, opener->text, members, opener);
    double size = pc_main_node(pc_slice(members, 2, members.count))->size;
    if (opener->size > m->t.STRETCHED * size && opener->bottom - opener->top < m->t.STRETCHED * opener->size)
        fence->size = size;
    pc_math_structure *structure = pc_structure_of(m, fence);
    structure->closer = closer ? closer->text.utf8 : PC_LITERAL("");
    fill_cells(m, structure, rows, !closer);
    fence->is_parsed = true;
    return fence;
}

static bool is_rest_of_line(const pc_math *m, pc_row rest, const pc_node *opener, double right) {
    PC_EACH_NODE(node, rest) {
        if (!(node->left >= right && fabs(pc_rise(m, node, opener)) < 1)) return false;
    }
    return true;
}

/* Where the line goes on after the last row, at the height of the brace's middle. */
static size_t end_of_cases(const pc_math *m, const pc_node *opener, pc_row nodes) {
    double right = opener->right;
    for (size_t i = 1; i < nodes.count; i++) {
        const pc_node *before = nodes.items[i - 1], *node = nodes.items[i];
        right = pc_most(right, before->right);
        if (before->y > node->y + m->t.SAME_ROW * node->size && pc_is_level(m, node, opener) &&
            is_rest_of_line(m, pc_slice(nodes, i, i + REST_OF_LINE), opener, right))
            return i;
    }
    return nodes.count;
}

static bool has_other_rows(const pc_math *m, const pc_node *opener, pc_row nodes) {
    PC_EACH_NODE(node, nodes) {
        if (node->size > m->t.SCRIPT_RATIO * opener->size && node->kind != PC_PROSE &&
            fabs(pc_rise(m, node, opener)) > m->t.SAME_ROW)
            return true;
    }
    return false;
}

/* Ends the last bracket that is open. It makes a fence if there are several rows beside it. */
static void close_alone(pairing *p) {
    size_t start = p->opened[--p->open_count];
    pc_node *opener = p->done.items[start];
    pc_row nodes = pc_slice(p->done, start + 1, p->done.count);
    if (opener->kind == PC_BAR || nodes.count < 2 || !has_other_rows(p->m, opener, nodes)) return;
    size_t end = end_of_cases(p->m, opener, nodes);
    p->done.items[start] = make_fence(p, opener, pc_slice(nodes, 0, end), NULL);
    p->done.count = start + 1;
    pc_extend(p->m, &p->done, pc_slice(nodes, end, nodes.count));
}

static bool are_partners(const pc_math *m, const pc_node *opener, const pc_node *node) {
    double difference = pc_most(fabs(opener->top - node->top), fabs(opener->bottom - node->bottom));
    return difference < m->t.LEVEL_MIDDLE * node->size &&
           (node->kind == PC_CLOSER || (node->kind == PC_BAR && pc_same_text(opener->text.utf8, node->text.utf8)));
}

/* Makes a fence that ends with this node, if it has a partner. */
static bool close_with(pairing *p, pc_node *closer) {
    size_t count = p->open_count;
    while (count && !are_partners(p->m, p->done.items[p->opened[count - 1]], closer)) count--;
    if (!count) return false;
    while (p->open_count > count) close_alone(p);
    size_t start = p->opened[--p->open_count];
    pc_row nodes = pc_slice(p->done, start + 1, p->done.count);
    if (nodes.count) {
        p->done.items[start] = make_fence(p, p->done.items[start], nodes, closer);
        p->done.count = start + 1;
    } else {
        PC_PUSH(p->m, p->done, closer);
    }
    return true;
}

static bool is_tall(const pc_math *m, const pc_node *node, const pc_node *beside) {
    double size = pc_least(node->size, beside->size / (m->t.SCRIPT_RATIO * m->t.SCRIPT_RATIO));
    return node->bottom - node->top > m->t.SHORTEST_FENCE * size;
}

static bool is_inside(const pc_math *m, const pc_node *node, const pc_node *opener) {
    double slack = m->t.FENCE_OVERHANG * opener->size;
    return node->left > opener->left && pc_is_between(opener->top - slack, node->y, opener->bottom + slack);
}

pc_row pc_with_fences(pc_math *m, pc_row nodes, pc_nesting inner) {
    pairing p = {.m = m, .inner = inner};
    PC_RESERVE(m, p.done, nodes.count);
    for (size_t i = 0; i < nodes.count; i++) {
        pc_node *node = nodes.items[i];
        while (p.open_count && !is_inside(m, node, p.done.items[p.opened[p.open_count - 1]])) close_alone(&p);
        if (node->is_centred && node->kind & (PC_OPENER | PC_CLOSER | PC_BAR)) {
            if (close_with(&p, node)) continue;
            const pc_node *following = nodes.items[PC_MIN(i + 1, nodes.count - 1)];
            if (node->kind != PC_CLOSER && p.open_count < MOST_OPEN && is_tall(m, node, following))
                p.opened[p.open_count++] = p.done.count;
        }
        PC_PUSH(m, p.done, node);
    }
    while (p.open_count) close_alone(&p);
    return p.done;
}
