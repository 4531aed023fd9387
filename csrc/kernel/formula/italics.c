/* Tells variables from prose where both are set in the italics of the text, as with Times. */
#include "kernel/formula/lines.h"

static bool is_italic_word(const pc_math *m, const pc_node *node) {
    return node && node->kind == PC_ITALICS &&
           (node->text.length > m->t.LONGEST_PRODUCT ||
            (node->text.length > 1 && pc_is_in(node->text, PC_MATH_SHORT_WORDS)));
}

/* Whether a letter is part of "e.g." or "don't", or an initial. */
static bool is_in_abbreviation(const pc_math *m, const pc_math_line *line, size_t index) {
    const pc_node *before = index ? line->row.items[index - 1] : NULL;
    if (before && (PC_IS(before->text, "’") || PC_IS(before->text, "'"))) return true;
    pc_row after = pc_slice(line->row, index + 1, index + 3);
    bool has_stop = after.count && PC_IS(after.items[0]->text, ".") && line->gaps[index + 1] < m->t.TOUCHING;
    return has_stop && ((before && PC_IS(before->text, ".")) || PC_LAST(after)->kind == PC_ITALICS);
}

static bool is_variable(const pc_math *m, const pc_math_line *line, size_t index) {
    pc_row row = line->row;
    const pc_node *node = row.items[index], *after = index + 1 < row.count ? row.items[index + 1] : NULL;
    const pc_node *beside[] = {index ? row.items[index - 1] : NULL, after};
    bool has_argument = after && after->kind == PC_OPENER && line->gaps[index + 1] < m->t.TOUCHING;
    bool is_used = pc_has_scripts(node) || has_argument, is_operand = false, is_factor = false, is_in_phrase = false;
    for (size_t side = 0; side < PC_COUNT(beside); side++) {
        const pc_node *other = beside[side];
        if (!other) continue;
        double gap = line->gaps[index + side];
        is_used |= other->is_sure && gap < m->t.TOUCHING;
        is_operand |= (other->kind & PC_BINARY) != 0;
        is_factor |= gap < m->t.FACTOR_GAP &&
                     (other->is_sure || other->in->parts.count || other->kind & (PC_FUNCTION | PC_CLOSER));
        is_in_phrase |= is_italic_word(m, other);
    }
    bool is_short_word = pc_is_in(node->text, PC_MATH_SHORT_WORDS);
    if (is_in_phrase)
        return is_italic_word(m, node) ? node->in->sub.count > 0 : is_used || (is_operand && !is_short_word);
    if (node->text.length == 1) return !is_in_abbreviation(m, line, index);
    return is_used || is_operand || (is_factor && !is_short_word && node->text.length <= m->t.LONGEST_PRODUCT);
}

/* Whether a text font's italics may be variables: not if the page or the font's family has a font for those. */
static bool may_have_variables(const pc_math *m, uint32_t font) {
    return !m->has_variable_font && font < m->page.font_count && !m->page.has_math_italics[font];
}

void pc_settle_italics(pc_math *m, const pc_math_line *line) {
    pc_row row = line->row, variables = {0};
    for (size_t i = 0; i < row.count; i++)
        if (row.items[i]->kind == PC_ITALICS && may_have_variables(m, row.items[i]->font) && is_variable(m, line, i))
            PC_PUSH(m, variables, row.items[i]);
    PC_EACH_NODE(node, variables) node->kind = PC_VARIABLE;
    for (size_t i = 1; i < row.count; i++) {
        pc_node *node = row.items[i - 1], *unit = row.items[i];
        if (pc_is_in(node->text, PC_MATH_MICRO) && unit->kind == PC_WORD && pc_is_in(unit->text, PC_MATH_UNITS) &&
            line->gaps[i] < m->t.TOUCHING)
            node->kind = PC_WORD, node->is_sure = false;
    }
}
