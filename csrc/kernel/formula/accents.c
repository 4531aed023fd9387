/* Puts accents, and braces over or under a term, on their letters. Those may be drawn before them or after them. */
#include "kernel/formula/nodes.h"

enum { MOST_ACCENTED = 100 }; /* nodes under one accent */

/* An accent, with the nodes on both sides of it. The nearest of each side is its last. */
typedef struct {
    pc_node *accent;
    pc_string command;
    bool is_brace;
    pc_row before, after;
} surroundings;

static pc_node *from_end(pc_row side, size_t count) {
    return side.items[side.count - count];
}

/* Whether the accent belongs to a node, or to a group that the node is in. */
static bool is_under(const pc_math *m, const surroundings *s, const pc_node *node) {
    const pc_node *accent = s->accent;
    if (node->kind == PC_PROSE || (pc_is_in(node->text, PC_MATH_ACCENTS) && node->kind != PC_RELATION)) return false;
    double size = pc_most(node->size, accent->size);
    double rise = (pc_baseline(m, node) - accent->y) / size, skew = m->t.SKEW * size;
    if (s->is_brace) {
        bool is_beside = pc_same_text(s->command, PC_LITERAL("\\underbrace")) ? node->bottom < accent->bottom
                                                                              : node->top > accent->top;
        return is_beside && fabs(rise) < m->t.BRACE_REACH &&
               pc_is_between(accent->left - skew, pc_middle(node), accent->right + skew);
    }
    double lowest = accent->kind == PC_RELATION ? m->t.LOWEST_ARROW : m->t.LOWEST_ACCENT;
    if (!pc_is_between(lowest, rise, m->t.HIGHEST_ACCENT)) return false;
    bool is_wide = accent->right - accent->left > m->t.WIDE_ACCENT * size &&
                   pc_is_between(accent->left, pc_middle(node), accent->right);
    bool overlaps = accent->left < node->right - skew / 10;
    return is_wide || pc_is_between(node->left, pc_middle(accent), node->right + (overlaps ? skew : 0));
}

/* How many of the last nodes of `side` the accent belongs to. */
static size_t count_under(const pc_math *m, const surroundings *s, pc_row side) {
    size_t count = 0, in_line = 0;
    while (count < PC_MIN(side.count, (size_t)MOST_ACCENTED) && is_under(m, s, from_end(side, count + 1))) count++;
    if (!s->is_brace || !count || count == side.count) return count;
    /* A brace is far enough from its term for the end of a line of prose to be within reach. */
    const pc_node *outside = from_end(side, count + 1);
    bool is_sure = outside->is_sure;
    for (; in_line < count && from_end(side, count - in_line)->y == outside->y; in_line++)
        is_sure |= from_end(side, count - in_line)->is_sure;
    return in_line < count && !is_sure && outside->kind & (PC_WORD | PC_PROSE) ? count - in_line : count;
}

static double off_centre(const surroundings *s, pc_row side, size_t count) {
    return fabs(pc_middle(PC_LAST(side)) + pc_middle(from_end(side, count)) - 2 * pc_middle(s->accent));
}

/* Whether it is a mark with no width after its letter, as Unicode orders them. */
static bool follows_letter(pc_math *m, const surroundings *s) {
    const pc_node *accent = s->accent, *letter = s->before.count ? PC_LAST(s->before) : NULL;
    return letter && accent->left == accent->right && pc_traits(m, accent->text.utf8) & PC_TRAIT_NONSPACING &&
           pc_is_between(letter->left, accent->left, letter->right + m->t.SKEW * letter->size) &&
           letter->kind != PC_PROSE;
}

/* Takes the accent's letters from one side: that whose letters it is more nearly centred on. */
static pc_row take_letters(pc_math *m, surroundings *s) {
    pc_row letters = {0}, *side = &s->before;
    size_t count = 1;
    if (!follows_letter(m, s)) {
        size_t following = count_under(m, s, s->after);
        count = count_under(m, s, s->before);
        if (following && !(count && off_centre(s, s->before, count) < off_centre(s, s->after, following)))
            side = &s->after, count = following;
    }
    while (count--) PC_PUSH(m, letters, PC_POP(*side));
    PC_SORT(m, letters, pc_is_drawn_before);
    return letters;
}

static bool touches(const pc_math *m, const pc_node *letter, const pc_node *other) {
    return other->kind & (PC_WORD | PC_FUNCTION) && other->font == letter->font && other->y == letter->y &&
           pc_most(other->left - letter->right, letter->left - other->right) < m->t.SAME_PLACE * letter->size;
}

/* The word that an accented letter of the text is in, as in "máx", or null. Its parts are taken from the sides. */
static pc_node *in_word(pc_math *m, surroundings *s, pc_node *letter) {
    if (!PC_IS(letter->text, "ı") && (letter->kind != PC_WORD || letter->is_sure || s->accent->is_sure)) return NULL;
    pc_row parts = pc_copy_row(m, PC_ROW(letter));
    if (s->before.count && touches(m, letter, PC_LAST(s->before))) PC_PUSH(m, parts, PC_POP(s->before));
    if (s->after.count && touches(m, letter, PC_LAST(s->after))) PC_PUSH(m, parts, PC_POP(s->after));
    if (parts.count == 1) return NULL;
    letter->text = pc_token_of(m, pc_recall(m, PC_ASK_ACCENTED, letter->text.utf8, s->command).text);
    PC_SORT(m, parts, pc_is_left_of);
    pc_letters spelled = {0};
    PC_EACH_NODE(part, parts) pc_add_text(m, &spelled, part->text.utf8);
    pc_token text = pc_token_of(m, pc_text_of(spelled));
    PC_PUSH(m, parts, s->accent);
    return pc_around(m, pc_is_in(text, PC_MATH_FUNCTIONS) ? PC_FUNCTION : PC_WORD, text, parts, letter);
}

static pc_node *accented(pc_math *m, const surroundings *s, pc_row members) {
    const pc_node *base = pc_main_node(members);
    size_t letters = 0;
    PC_EACH_NODE(member, members) {
        if (member->size > m->t.SCRIPT_RATIO * base->size) letters += member->in->parts.count ? 1 : member->text.length;
    }
    pc_token command = pc_token_of(m, s->command);
    if ((letters > 1 || s->accent->face == PC_FACE_EXTENSION) && pc_is_in(command, PC_MATH_WIDE_ACCENTS))
        command = pc_token_of(m, pc_value_in(command, PC_MATH_WIDE_ACCENTS));
    pc_node *node = pc_around(m, PC_ACCENT, command, members, base);
    pc_cover(node, PC_ROW(s->accent));
    node->is_sure |= s->accent->is_sure;
    pc_math_box bounds = pc_bounds(members);
    node->left = members.items[0]->left, node->right = bounds.right;
    if (!s->is_brace) node->top = bounds.top - m->t.ACCENT_HEIGHT * base->size;
    pc_math_structure *structure = pc_structure_of(m, node);
    PC_PUSH(m, structure->parts, members);
    return node;
}

pc_row pc_with_accents(pc_math *m, pc_row nodes) {
    surroundings s = {0};
    PC_RESERVE(m, s.before, nodes.count);
    PC_RESERVE(m, s.after, nodes.count);
    while (nodes.count) PC_PUSH(m, s.after, PC_POP(nodes));
    while (s.after.count) {
        pc_node *node = s.accent = PC_POP(s.after);
        if (pc_is_in(node->text, PC_MATH_ACCENTS)) {
            s.command = pc_value_in(node->text, PC_MATH_ACCENTS);
            s.is_brace = pc_text_contains(s.command, PC_LITERAL("brace"));
            pc_row letters = take_letters(m, &s);
            pc_node *word = letters.count == 1 ? in_word(m, &s, letters.items[0]) : NULL;
            if (letters.count) node = word ? word : accented(m, &s, letters);
        }
        PC_PUSH(m, s.before, node);
    }
    return s.before;
}
