/* Makes, measures and walks the nodes of a formula's tree. */
#include "kernel/formula/nodes.h"

enum { DEEPEST_TREE = 80 };
static const double CENTRED_WEIGHT = 0.95; /* a letter shows the baseline better than a bracket of its size */
static const pc_math_structure NO_STRUCTURE = {0};

pc_node *pc_new_node(pc_math *m, pc_node_kind kind, pc_token text, double left, double right, double y, double size,
                     size_t first, size_t end, uint32_t font) {
    pc_node *node = pc_math_take(m, 1, sizeof *node);
    node->text = text, node->kind = kind, node->face = PC_FACE_TEXT, node->font = font, node->in = &NO_STRUCTURE;
    node->left = left, node->right = right, node->top = y - m->t.X_HEIGHT * size, node->bottom = node->y = y;
    node->size = size, node->first = first, node->end = end;
    node->is_bold = node->is_centred = node->is_sure = node->is_parsed = node->has_limits = false;
    return node;
}

pc_node *pc_around(pc_math *m, pc_node_kind kind, pc_token text, pc_row members, const pc_node *like) {
    pc_node *node = pc_math_take(m, 1, sizeof *node);
    *node = *like;
    node->kind = kind, node->text = text, node->in = &NO_STRUCTURE;
    node->is_parsed = node->has_limits = false;
    node->is_sure = pc_has_sure(members);
    pc_cover(node, members);
    return node;
}

pc_math_structure *pc_structure_of(pc_math *m, pc_node *node) {
    if (node->in == &NO_STRUCTURE) {
        pc_math_structure *own = pc_math_take(m, 1, sizeof *own);
        *own = NO_STRUCTURE;
        node->in = own;
    }
    return (pc_math_structure *)node->in;
}

void pc_cover(pc_node *node, pc_row others) {
    PC_EACH_NODE(other, others) {
        node->left = pc_least(node->left, other->left), node->right = pc_most(node->right, other->right);
        node->top = pc_least(node->top, other->top), node->bottom = pc_most(node->bottom, other->bottom);
        node->first = PC_MIN(node->first, other->first), node->end = PC_MAX(node->end, other->end);
    }
}

pc_node *pc_main_node(pc_row row) {
    pc_node *best = NULL;
    double largest = 0;
    PC_EACH_NODE(node, row) {
        double size = node->kind == PC_EMPTY ? 0 : node->is_centred ? node->size * CENTRED_WEIGHT : node->size;
        if (!best || size > largest) best = node, largest = size;
    }
    return best;
}

pc_math_box pc_bounds(pc_row row) {
    pc_math_box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    PC_EACH_NODE(node, row) {
        box.left = pc_least(box.left, node->left), box.right = pc_most(box.right, node->right);
        box.top = pc_least(box.top, node->top), box.bottom = pc_most(box.bottom, node->bottom);
    }
    return box;
}

double pc_rise(const pc_math *m, const pc_node *node, const pc_node *line) {
    double level = pc_baseline(m, line);
    if (node->is_centred) level -= m->t.AXIS * line->size;
    return (level - node->y) / line->size;
}

bool pc_is_level(const pc_math *m, const pc_node *node, const pc_node *line) {
    bool is_swapped = line->is_centred && !node->is_centred && node->size > line->size;
    double rise = is_swapped ? pc_rise(m, line, node) : pc_rise(m, node, line);
    return fabs(rise) < (node->is_centred || line->is_centred ? m->t.LEVEL_MIDDLE : m->t.LEVEL);
}

void pc_extend(pc_math *m, pc_row *row, pc_row more) {
    if (!more.count) return;
    PC_RESERVE(m, *row, more.count);
    memmove(row->items + row->count, more.items, more.count * sizeof *more.items);
    row->count += more.count;
}

pc_row pc_copy_row(pc_math *m, pc_row row) {
    pc_row copy = {0};
    pc_extend(m, &copy, row);
    return copy;
}

bool pc_has_kind(pc_row row, unsigned kinds) {
    PC_EACH_NODE(node, row) {
        if (node->kind & kinds) return true;
    }
    return false;
}

bool pc_has_sure(pc_row row) {
    PC_EACH_NODE(node, row) {
        if (node->is_sure) return true;
    }
    return false;
}

bool pc_walk(pc_row row, bool (*visit)(const pc_node *node, void *state), void *state) {
    PC_EACH_NODE(node, row) {
        if (visit(node, state)) return true;
        if (node->in == &NO_STRUCTURE) continue;
        const pc_rows *inside[] = {&node->in->parts, &node->in->sub, &node->in->sup};
        for (size_t i = 0; i < PC_COUNT(inside); i++)
            for (size_t j = 0; j < inside[i]->count; j++)
                if (pc_walk(inside[i]->items[j], visit, state)) return true;
    }
    return false;
}

static bool is_of_kinds(const pc_node *node, void *kinds) {
    return node->kind & *(unsigned *)kinds;
}

bool pc_has_kind_inside(pc_row row, unsigned kinds) {
    return pc_walk(row, is_of_kinds, &kinds);
}

void pc_check_tree(pc_math *m, pc_row row, size_t depth) {
    if (depth > DEEPEST_TREE) pc_math_fail(m, PC_MATH_TOO_INTRICATE);
    PC_EACH_NODE(node, row) {
        if (node->in == &NO_STRUCTURE) continue;
        const pc_rows *inside[] = {&node->in->parts, &node->in->sub, &node->in->sup};
        for (size_t i = 0; i < PC_COUNT(inside); i++)
            for (size_t j = 0; j < inside[i]->count; j++) pc_check_tree(m, inside[i]->items[j], depth + 1);
    }
}

bool pc_is_drawn_before(const void *one, const void *other) {
    return (*(pc_node *const *)one)->first < (*(pc_node *const *)other)->first;
}

bool pc_is_left_of(const void *one, const void *other) {
    return (*(pc_node *const *)one)->left < (*(pc_node *const *)other)->left;
}

bool pc_starts_higher(const void *one, const void *other) {
    return (*(pc_mark *const *)one)->top < (*(pc_mark *const *)other)->top;
}
