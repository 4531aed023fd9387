/* Cuts a line into chains of nodes that are spaced as the parts of one formula are. */
#include "base/ascii.h"
#include "kernel/formula/lines.h"

bool pc_is_prose_word(const pc_node *node) {
    while (node->kind == PC_ACCENT && !node->is_sure && node->in->parts.items[0].count == 1)
        node = node->in->parts.items[0].items[0];
    return node->kind & (PC_WORD | PC_ITALICS | PC_PROSE) && !node->is_sure &&
           !(node->is_bold && node->text.length == 1);
}

pc_unpaired pc_find_unpaired(pc_row row, size_t start, size_t end) {
    pc_unpaired found = {0};
    for (size_t i = start; i < end; i++) {
        pc_node_kind kind = row.items[i]->kind;
        found.is_last_a_closer = kind == PC_CLOSER && !found.openers;
        if (kind == PC_OPENER && !found.openers++) found.first_opener = i;
        if (kind == PC_CLOSER && found.openers) found.openers--;
    }
    return found;
}

/* A line, with what tells whether a node may be in one formula with the node before it. */
typedef struct {
    const pc_math *m;
    const pc_math_thresholds *t;
    pc_row row;
    const double *gaps;
    double thin, widest; /* ems: the widest thin space, and the widest gap in a formula */
} spacing;

/* Whether a word has an index or an argument. */
static bool is_name(const spacing *s, size_t index) {
    return (index + 1 < s->row.count && s->gaps[index + 1] < s->t->TOUCHING &&
            s->row.items[index + 1]->kind == PC_OPENER) ||
           pc_has_scripts(s->row.items[index]);
}

static bool is_binary(const spacing *s, size_t index) {
    const pc_node *node = s->row.items[index];
    if (node->kind == PC_BAR) return pc_least(s->gaps[index], s->gaps[index + 1]) > s->t->THIN;
    return node->kind & PC_BINARY || (PC_IS(node->text, ":") && s->gaps[index] > s->t->TOUCHING);
}

/* Whether a word beside an operator is its operand. The operator then has the same space on both sides. */
static bool is_operand(const spacing *s, size_t word, size_t sign) {
    pc_row row = s->row;
    pc_token text = row.items[word]->text;
    if (is_name(s, word) || (text.length == 1 && !pc_is_in(text, PC_MATH_SHORT_WORDS))) return true;
    if (PC_IS(row.items[sign]->text, "mod")) return false;
    size_t start = sign, end = sign + 1;
    while (start && s->gaps[start] < s->t->TOUCHING && is_binary(s, start - 1)) start--; /* as in ":=" */
    while (end < row.count && s->gaps[end] < s->t->TOUCHING && row.items[end]->kind == PC_RELATION) end++;
    const pc_node *other = word < sign ? row.items[PC_MIN(end, row.count - 1)] : pc_node_before(row, start, 1);
    double padding = other->kind == PC_FRACTION ? s->t->TOUCHING : 0;
    return fabs(s->gaps[start] - s->gaps[end]) < s->t->SAME_GAP + padding && s->gaps[start] < s->t->CELL_GAP;
}

/* Whether the nodes before are the number of a list's item. */
static bool follows_label(const spacing *s, size_t index) {
    const pc_node *ordinal = pc_node_before(s->row, index, 2), *closer = s->row.items[index - 1];
    bool is_bracket = PC_IS(closer->text, ")");
    bool is_ordinal = ordinal->kind == PC_NUMBER ||
                      (is_bracket && pc_is_prose_word(ordinal) && pc_is_in(ordinal->text, PC_MATH_ORDINALS));
    bool is_label = is_ordinal && (s->row.items[0]->kind & (PC_NUMBER | PC_OPENER) || index == 2) &&
                    (is_bracket || PC_IS(closer->text, "."));
    return is_label && !pc_has_scripts(closer) && s->gaps[index] > s->t->THIN && !is_binary(s, index);
}

static bool follows_punctuation(const spacing *s, size_t index) {
    const pc_node *before = s->row.items[index - 1], *node = s->row.items[index];
    double gap = s->gaps[index];
    bool is_full_stop = PC_IS(before->text, ".");
    if (pc_is_prose_word(node)) return gap < s->t->TOUCHING && !is_full_stop;
    if (before->is_sure || is_full_stop) return before->is_sure || gap < s->t->TOUCHING;
    bool is_beside_dots =
        PC_IS(node->text, "…") || PC_IS(node->text, "⋯") || PC_IS(pc_node_before(s->row, index, 2)->text, "…");
    return is_beside_dots || !(pc_most(s->thin, s->t->LIST_GAP) <= gap && gap <= s->t->CELL_GAP);
}

/* Links two nodes that are no words, unless one is a count, or a bracket that starts a citation or a remark. */
static bool follows_space(const spacing *s, size_t index) {
    const pc_node *before = s->row.items[index - 1], *node = s->row.items[index];
    double gap = s->gaps[index];
    if (before->kind & (PC_FUNCTION | PC_LARGE | PC_OPENER | PC_EMPTY) || node->kind & (PC_CLOSER | PC_FUNCTION))
        return true;
    if (node->kind == PC_OPENER) {
        const pc_node *inner = s->row.items[PC_MIN(index + 1, s->row.count - 1)];
        bool is_argument = gap < s->t->ARGUMENT_GAP && inner->kind == PC_VARIABLE && before->kind != PC_NUMBER &&
                           !pc_has_scripts(before);
        return node->is_centred || is_argument || PC_IS(inner->text, "mod") || (gap > s->t->CELL_GAP && inner->is_sure);
    }
    bool is_count = node->kind == PC_NUMBER || (before->kind == PC_NUMBER && !pc_has_scripts(before));
    return !is_count || node->is_centred || before->is_centred || gap > s->t->CELL_GAP;
}

/* Whether a word is short enough for an operator's name, and is no word of prose in either case of letters. */
static bool is_short_name(const spacing *s, pc_token word) {
    char lower[8];
    if (word.length > s->t->LONGEST_NAME) return false;
    if (word.utf8.size > sizeof lower) return true;
    for (size_t i = 0; i < word.utf8.size; i++)
        lower[i] = (char)(word.utf8.bytes[i] | (pc_is_letter((uint8_t)word.utf8.bytes[i]) ? 0x20 : 0));
    return !pc_is_in(pc_token_of(s->m, (pc_string){lower, word.utf8.size}), PC_MATH_SHORT_WORDS);
}

static bool is_linked(const spacing *s, size_t index) {
    const pc_node *before = s->row.items[index - 1], *node = s->row.items[index];
    double gap = s->gaps[index];
    if (gap > s->widest || (before->kind | node->kind) & (PC_OTHER | PC_PROSE)) return false;
    if (before->face == PC_FACE_CODE || node->face == PC_FACE_CODE) return false;
    if (index <= s->t->LONGEST_LABEL && follows_label(s, index)) return false;
    if (before->is_sure && node->is_sure && before->face != PC_FACE_SYMBOL) return true;
    if (before->kind == PC_STOP && !is_binary(s, index - 1)) return follows_punctuation(s, index);
    if (gap < s->t->TOUCHING)
        return !(before->kind == PC_VARIABLE && node->kind == PC_WORD && pc_is_in(node->text, PC_MATH_ENDINGS) &&
                 !node->in->sub.count);
    if (is_binary(s, index - 1)) return !pc_is_prose_word(node) || is_operand(s, index, index - 1);
    if (is_binary(s, index)) return !pc_is_prose_word(before) || is_operand(s, index - 1, index);
    if (pc_is_prose_word(node)) return gap < s->thin && is_name(s, index);
    if (pc_is_prose_word(before)) return gap < s->thin && (is_short_name(s, before->text) || is_name(s, index - 1));
    return gap < s->thin || follows_space(s, index);
}

/* Where a chain ends that goes on to the bracket which closes its own, as P(A wins) does. */
static size_t through_closer(const spacing *s, size_t start, size_t end) {
    pc_row row = s->row, chain = pc_slice(row, start, end);
    pc_unpaired open = pc_find_unpaired(row, start, end);
    if (!open.openers || !(pc_has_sure(chain) || pc_has_kind(chain, PC_VARIABLE))) return end;
    size_t first = open.first_opener, depth = open.openers;
    bool is_argument = row.items[first]->is_sure || (first > start && s->gaps[first] < s->t->THIN);
    if (!is_argument && !PC_IS(PC_LAST(chain)->text, ",")) return end;
    for (size_t i = end; i < row.count && i - end < s->t->FARTHEST_CLOSER; i++) {
        const pc_node *node = row.items[i];
        if (s->gaps[i] > s->widest || (!is_argument && pc_is_prose_word(node) && node->text.length > 1)) break;
        if (node->kind == PC_OPENER) depth++;
        if (node->kind == PC_CLOSER && !--depth) return i + 1;
    }
    return end;
}

static double widest_thin_space(const pc_math *m, const pc_math_line *line) {
    double narrowest = 0; /* of the spaces between words */
    for (size_t i = 1; i < line->row.count; i++)
        if (line->row.items[i - 1]->kind == PC_WORD && line->row.items[i]->kind == PC_WORD && line->gaps[i] > m->t.THIN)
            narrowest = narrowest ? pc_least(narrowest, line->gaps[i]) : line->gaps[i];
    return pc_least(pc_most(m->t.THIN_SHARE * narrowest, m->t.THIN), m->t.WIDEST_THIN);
}

pc_stretches pc_find_chains(pc_math *m, const pc_math_line *line) {
    double widest = line->is_tabular ? m->t.CELL_GAP : m->t.WIDEST_GAP;
    spacing s = {m, &m->t, line->row, line->gaps, widest_thin_space(m, line), widest};
    pc_stretches chains = {0};
    PC_RESERVE(m, chains, s.row.count);
    for (size_t start = 0, end; start < s.row.count; start = end) {
        for (end = start + 1; end < s.row.count && is_linked(&s, end);) end++;
        if (chains.count && start < PC_LAST(chains).end)
            PC_LAST(chains).end = PC_MAX(end, PC_LAST(chains).end);
        else
            PC_PUSH(m, chains, (pc_stretch){start, end - start > 1 ? through_closer(&s, start, end) : end});
    }
    return chains;
}
