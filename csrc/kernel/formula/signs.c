/* Makes one node of the glyphs that draw one sign: the pieces of a tall bracket, three dots, an arrow and its tail. */
#include "kernel/formula/nodes.h"

#define NEGATION "\u0338"

pc_node_kind pc_kind_of_sign(pc_token text, pc_node_kind otherwise) {
    static const struct {
        pc_math_table table;
        pc_node_kind kind;
    } KINDS[] = {{PC_MATH_PUNCTUATION, PC_STOP},
                 {PC_MATH_BARS, PC_BAR},
                 {PC_MATH_CLOSERS, PC_CLOSER},
                 {PC_MATH_OPENERS, PC_OPENER},
                 {PC_MATH_LARGE_OPERATORS, PC_LARGE},
                 {PC_MATH_OPERATORS, PC_OPERATOR},
                 {PC_MATH_RELATIONS, PC_RELATION},
                 {PC_MATH_LETTERS, PC_VARIABLE},
                 {PC_MATH_SIGNS, PC_SIGN}};
    for (size_t i = 0; i < PC_COUNT(KINDS); i++)
        if (pc_is_in(text, KINDS[i].table)) return KINDS[i].kind;
    return otherwise;
}

/* The ellipsis or the decimal number that three nodes make, or null. */
static pc_node *of_three(pc_math *m, pc_node *first, pc_node *dot, pc_node *node) {
    pc_row members = PC_ROW(first, dot, node);
    double size = node->size, same = m->t.SAME_PLACE;
    double gap = pc_most(dot->left - first->right, node->left - dot->right) / size, drop = (node->y - dot->y) / size;
    if (first->kind == PC_NUMBER && node->kind == PC_NUMBER && PC_IS(dot->text, ".")) {
        if (!(gap < same && fabs(drop) < same && first->size == size)) return NULL;
        pc_string digits = PC_CONCAT(m, first->text.utf8, dot->text.utf8, node->text.utf8);
        return pc_around(m, PC_NUMBER, pc_token_of(m, digits), members, node);
    }
    if (!pc_same_text(first->text.utf8, dot->text.utf8) || !pc_same_text(dot->text.utf8, node->text.utf8)) return NULL;
    if (!(fabs(gap) < m->t.DOT_GAP && pc_is_between(-same, drop, m->t.DOT_GAP))) return NULL;
    if (drop < same)
        return pc_around(m, PC_SIGN, PC_IS(dot->text, ".") ? PC_TOKEN(m, "…") : PC_TOKEN(m, "⋯"), members, node);
    if (fabs(node->left - dot->left) < same * size) return pc_around(m, PC_SIGN, PC_TOKEN(m, "⋮"), members, node);
    pc_node *dots = pc_around(m, PC_SIGN, PC_TOKEN(m, "⋱"), members, node);
    dots->y += same * size; /* TeX ends these just above the baseline */
    return dots;
}

/* Adds a piece to the tall sign that `last` is, or starts. Null if it is none. */
static pc_node *stacked(pc_math *m, pc_node *last, pc_node *node) {
    pc_string pieces = last->in->pieces.size ? last->in->pieces : last->text.utf8;
    if (!pc_is_in(pc_token_of(m, pc_text_start(pieces, 1)), PC_MATH_PIECES) ||
        pc_most(node->top - last->bottom, last->top - node->bottom) > m->t.SAME_PLACE * node->size)
        return NULL;
    if (!pc_text_contains(pieces, node->text.utf8)) pieces = PC_CONCAT(m, pieces, node->text.utf8);
    pc_token text = pc_token_of(m, pc_recall(m, PC_ASK_STACKED, pieces, PC_NO_TEXT).text);
    pc_node *sign = pc_around(m, pc_kind_of_sign(text, PC_SIGN), text, PC_ROW(last, node), last);
    pc_structure_of(m, sign)->pieces = pieces;
    sign->is_sure = true;
    pc_centre(sign);
    return sign;
}

/* The sign that two glyphs make which overlap, or null. */
static pc_node *overlaid(pc_math *m, pc_node *last, pc_node *node) {
    double size = node->size;
    if (last->text.length != 1 || node->text.length != 1) return NULL;
    if (fabs(node->y - last->y) > size || node->left < last->left - size / 2) return NULL;
    if (PC_IS(last->text, NEGATION) || PC_IS(node->text, NEGATION)) {
        pc_node *negated = PC_IS(node->text, NEGATION) ? last : node;
        pc_string text = pc_recall(m, PC_ASK_NEGATED, negated->text.utf8, PC_NO_TEXT).text;
        return pc_around(m, PC_RELATION, pc_token_of(m, text), PC_ROW(last, node), negated);
    }
    pc_token pair = pc_token_of(m, PC_CONCAT(m, last->text.utf8, node->text.utf8));
    bool is_accent = PC_IS(pair, "¯h") && node->y - last->y > m->t.SAME_PLACE * size; /* the bar of ℏ is not raised */
    if (!pc_is_in(pair, PC_MATH_OVERLAYS) || last->size != size || is_accent) return NULL;
    bool is_long = PC_IS(pair, "↦→") && last->right - last->left > size / 2;
    pc_token text = pc_token_of(m, is_long ? PC_LITERAL("⟼") : pc_value_in(pair, PC_MATH_OVERLAYS));
    pc_node *sign = pc_around(m, pc_kind_of_sign(text, PC_SIGN), text, PC_ROW(last, node), node);
    if (PC_IS(text, "≅")) sign->y -= m->t.CONGRUENCE_DROP * size;
    return sign;
}

static bool is_variation_selector(pc_token text) {
    return !pc_is_ascii(text) && pc_compare_texts(text.utf8, PC_LITERAL("\uFE00")) >= 0 &&
           pc_compare_texts(text.utf8, PC_LITERAL("\uFE0F")) <= 0;
}

static bool are_named_together(pc_math *m, const pc_node *last, const pc_node *node) {
    if (last->text.length < 2 || node->text.length < 2 || !last->text.entry || !node->text.entry) return false;
    return pc_is_in(pc_token_of(m, PC_CONCAT(m, last->text.utf8, PC_LITERAL(" "), node->text.utf8)),
                    PC_MATH_NAMED_TOGETHER);
}

/* The sign or the name that two nodes make, or null. */
static pc_node *of_two(pc_math *m, pc_node *last, pc_node *node) {
    pc_row both = PC_ROW(last, node);
    double near = m->t.SAME_PLACE * node->size, gap = (node->left - last->right) / node->size;
    double shift = fabs(node->left - last->left);
    bool is_level = fabs(node->y - last->y) < near;
    if (is_level && shift < pc_least(near, (node->right - node->left) / 2) &&
        pc_same_text(node->text.utf8, last->text.utf8)) {
        pc_node *copy = pc_around(m, last->kind, node->text, both, last); /* drawn twice, to make it bold */
        copy->is_bold = true;
        return copy;
    }
    if (!is_level && shift < near && pc_is_in(node->text, PC_MATH_PIECES)) {
        pc_node *sign = stacked(m, last, node);
        return sign ? sign : overlaid(m, last, node);
    }
    if (is_variation_selector(node->text)) return pc_around(m, last->kind, last->text, both, last);
    if (is_level && pc_is_in(node->text, PC_MATH_BRACES) && pc_is_in(last->text, PC_MATH_BRACES) &&
        gap > -m->t.PART_GAP)
        return pc_around(m, PC_SIGN, last->text, both, node);
    if (is_level && gap < m->t.PART_GAP && are_named_together(m, last, node))
        return pc_around(m, PC_FUNCTION, pc_token_of(m, PC_CONCAT(m, last->text.utf8, node->text.utf8)), both, node);
    return gap < -m->t.SAME_PLACE / 2 || last->right == last->left ? overlaid(m, last, node) : NULL;
}

void pc_add_node(pc_math *m, pc_row *nodes, pc_node *node) {
    while (nodes->count) {
        pc_node *last = PC_LAST(*nodes), *joined;
        if (last->kind == PC_WORD && node->kind == PC_WORD && node->left >= last->right) break;
        if (nodes->count > 1 && pc_is_in(last->text, PC_MATH_DOTS) &&
            (joined = of_three(m, nodes->items[nodes->count - 2], last, node))) {
            nodes->count -= 2, node = joined;
            break;
        }
        if (!(joined = of_two(m, last, node))) break;
        nodes->count--, node = joined;
        if (!PC_IS(node->text, "⇀") && !PC_IS(node->text, "↽")) break; /* either may be half of ⇌ */
    }
    PC_PUSH(m, *nodes, node);
}
