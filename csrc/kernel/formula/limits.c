/* Gives nodes what is centred over and under them, as the limits of a sum are. Producers draw it before or after. */
#include "kernel/formula/nodes.h"

enum { LONGEST_LIMIT = 80 }; /* nodes */

static bool may_be_limit(const pc_math *m, const pc_node *node, const pc_node *base) {
    bool takes_limits = !(base->kind & (PC_PROSE | PC_OPENER | PC_CLOSER | PC_FENCE));
    bool is_mathematics = base->is_sure || node->is_sure || base->kind == PC_FUNCTION;
    return node->size < m->t.SCRIPT_RATIO * base->size && takes_limits && is_mathematics;
}

/* How many nodes are best centred over or under `base`, of the `available` that start at `nearest` and go by `step`. */
static size_t limit_length(const pc_math *m, const pc_node *base, pc_node **nearest, ptrdiff_t step, size_t available) {
    bool is_over = (*nearest)->y < base->top, is_integral = pc_is_in(base->text, PC_MATH_INTEGRALS);
    double size = base->size, left = (*nearest)->left, right = (*nearest)->right;
    double least = size * (is_integral ? m->t.INTEGRAL_OFF_CENTRE : m->t.LIMIT_OFF_CENTRE);
    size_t length = 0, most = PC_MIN(available, (size_t)LONGEST_LIMIT);
    for (size_t count = 1; count <= most; count++) {
        const pc_node *node = nearest[(ptrdiff_t)(count - 1) * step];
        double gap = (is_over ? base->top - node->bottom : node->top - base->bottom) / size;
        bool is_stacked = pc_is_between(is_integral ? 0 : -m->t.LIMIT_OVERLAP, gap,
                                        count == 1 ? m->t.NEAREST_LIMIT : m->t.FARTHEST_LIMIT);
        if (!is_stacked || node->size >= m->t.SCRIPT_RATIO * size) break;
        if (pc_most(node->left - right, left - node->right) > size) break;
        left = pc_least(left, node->left), right = pc_most(right, node->right);
        const pc_node *next = count < most ? nearest[(ptrdiff_t)count * step] : NULL;
        bool is_cut = next && next->y == node->y && pc_most(next->left - right, left - next->right) < m->t.LEVEL * size;
        double distance = fabs((left + right) / 2 - pc_middle(base));
        if (!is_cut && distance <= least) length = count, least = pc_most(distance, m->t.LEVEL * size / 2);
    }
    return length;
}

pc_row pc_with_limits(pc_math *m, pc_row nodes, pc_nesting inner) {
    enum { UNDER, OVER };
    pc_row done = {0};
    PC_RESERVE(m, done, nodes.count);
    for (size_t index = 0; index < nodes.count;) {
        pc_node *base = nodes.items[index++], *last = done.count ? PC_LAST(done) : NULL;
        pc_row limits[2] = {0};
        if (last && last->right > pc_middle(base) - m->t.LEVEL * base->size && may_be_limit(m, last, base)) {
            size_t length = limit_length(m, base, &PC_LAST(done), -1, done.count);
            limits[last->y < base->top] = pc_slice(done, done.count - length, done.count);
            done.count -= length;
        }
        while (index < nodes.count && nodes.items[index]->left < pc_middle(base) &&
               may_be_limit(m, nodes.items[index], base)) {
            size_t length = limit_length(m, base, &nodes.items[index], 1, nodes.count - index);
            pc_row *limit = &limits[nodes.items[index]->y < base->top];
            if (!length || limit->count) break;
            *limit = pc_slice(nodes, index, index + length);
            index += length;
        }
        if (limits[OVER].count || limits[UNDER].count) {
            pc_math_structure *structure = pc_structure_of(m, base);
            structure->sup = pc_read_rows(m, limits[OVER], inner);
            structure->sub = pc_read_rows(m, limits[UNDER], inner);
            base->has_limits = true;
            pc_cover(base, limits[OVER]), pc_cover(base, limits[UNDER]);
        }
        PC_PUSH(m, done, base);
    }
    return done;
}
