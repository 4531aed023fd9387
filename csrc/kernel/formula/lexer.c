/* The lexical pass: makes a node of each of a page's symbols, and tells its kind. */
#include "base/sort.h"
#include "kernel/formula/nodes.h"

static pc_node_kind letter_kind(const pc_math *m, pc_token text, pc_math_face face, bool is_italic, bool is_styled) {
    bool is_greek = !pc_is_ascii(text) && pc_is_in(pc_token_of(m, pc_text_start(text.utf8, 1)), PC_MATH_LETTERS) &&
                    (face >= PC_FACE_SYMBOL || (text.length == 1 && !PC_IS(text, "ı")));
    if (is_greek || face >= PC_FACE_ITALIC || is_styled) return PC_VARIABLE;
    if (face == PC_FACE_CODE) return PC_WORD;
    return is_italic ? PC_ITALICS : pc_is_in(text, PC_MATH_FUNCTIONS) ? PC_FUNCTION : PC_WORD;
}

/* Settles the kind, text and face of a symbol's node, and whether it is surely mathematics. */
static void classify(pc_math *m, pc_node *node, bool is_italic) {
    if (pc_text_starts_with(node->text.utf8, PC_LITERAL("\uFFFD"))) {
        long face = pc_recall(m, PC_ASK_GLYPH_FACE, node->text.utf8, PC_NO_TEXT).number;
        if (face > PC_FACE_TEXT && face <= PC_FACE_EXTENSION) node->face = (pc_math_face)face;
        node->text = pc_token_of(m, pc_recall(m, PC_ASK_GLYPH_TEXT, node->text.utf8, PC_NO_TEXT).text);
    }
    if (node->face >= PC_FACE_SYMBOL && pc_is_in(node->text, PC_MATH_PRIVATE))
        node->text = pc_token_of(m, pc_value_in(node->text, PC_MATH_PRIVATE));
    pc_token text = node->text;
    if (PC_IS(text, "mod") || (node->face == PC_FACE_UPRIGHT && pc_is_in(text, PC_MATH_LIGATURES))) {
        node->kind = PC_IS(text, "mod") ? PC_OPERATOR : PC_WORD;
        return;
    }
    unsigned traits = pc_traits(m, text.utf8);
    node->is_sure = node->face >= PC_FACE_SYMBOL || traits & PC_TRAIT_STYLED;
    if (traits & PC_TRAIT_DIGIT)
        node->kind = PC_NUMBER;
    else if (!(traits & PC_TRAIT_ALPHABETIC) || pc_is_in(text, PC_MATH_ACCENTS))
        node->kind = pc_kind_of_sign(text, node->is_sure ? PC_SIGN : PC_OTHER);
    else
        node->kind = letter_kind(m, text, node->face, is_italic, traits & PC_TRAIT_STYLED);
}

/* The size that two thirds of the symbols do not pass. */
static double body_size_of(pc_math *m) {
    size_t count = m->symbols.count;
    uint64_t *keys = pc_math_take(m, 2 * count, sizeof *keys);
    for (size_t i = 0; i < count; i++) keys[i] = pc_sort_key((float)m->symbols.items[i]->size, i);
    pc_sort_keys(keys, count, keys + count);
    return m->symbols.items[(uint32_t)keys[count * 2 / 3]]->size;
}

/* Gives a sign that comes in many sizes its height. TeX hangs those from their tops, and others stretch them.
 * `*body_size` is negative until it is first needed. */
static void measure(pc_math *m, pc_node *node, const pc_mark *symbol, double *body_size) {
    double size = node->size;
    bool is_large = node->kind == PC_LARGE;
    if (symbol->is_measured)
        node->top = symbol->top, node->bottom = symbol->bottom;
    else if (node->face == PC_FACE_EXTENSION)
        node->top = node->y, node->bottom = node->y + size * (is_large ? 1 : m->t.FIRST_SIZE);
    else if (is_large)
        node->top = node->y - m->t.ASCENT * size, node->bottom = node->y + m->t.OPERATOR_DEPTH * size;
    else
        return;
    if (is_large || node->bottom - node->top > m->t.TALL * size || node->face == PC_FACE_EXTENSION ||
        node->face == PC_FACE_SYMBOL)
        pc_centre(node);
    if (node->face != PC_FACE_SYMBOL) return;
    if (*body_size < 0) *body_size = pc_most(0, body_size_of(m));
    node->size = pc_least(size, *body_size);
}

static pc_node *node_of(pc_math *m, const pc_mark *symbol, double *body_size) {
    pc_node *node = pc_new_node(m, PC_OTHER, symbol->text, symbol->left, symbol->right, symbol->baseline, symbol->size,
                                symbol->first, symbol->end, symbol->font);
    node->face = symbol->face, node->is_bold = symbol->is_bold;
    classify(m, node, symbol->is_italic);
    if (pc_is_in(node->text, PC_MATH_GROWING))
        measure(m, node, symbol, body_size);
    else if (symbol->is_measured && pc_is_in(node->text, PC_MATH_BRACES))
        node->top = symbol->top, node->bottom = symbol->bottom;
    return node;
}

/* Whether the symbols of one baseline are a whole line with no mathematics, cells or italics. */
static bool is_plain_prose(const pc_math *m, size_t start, size_t end) {
    pc_mark **symbols = m->symbols.items;
    if (end - start < m->t.FEWEST_PROSE_SYMBOLS) return false;
    double baseline = symbols[start]->baseline, size = symbols[start]->size;
    const pc_mark *beside[] = {symbols[(start ? start : m->symbols.count) - 1], symbols[end % m->symbols.count]};
    for (size_t i = 0; i < PC_COUNT(beside); i++)
        if (!(fabs(beside[i]->baseline - baseline) > m->t.NEXT_LINE * size)) return false;
    for (size_t i = start; i < end; i++) {
        const pc_mark *one = symbols[i];
        if (one->face >= PC_FACE_SYMBOL || one->is_italic) return false;
        if (!pc_is_ascii(one->text) && pc_compare_texts(one->text.utf8, PC_LITERAL("\U0001D400")) >= 0) return false;
        if (i > start && one->left - symbols[i - 1]->right > m->t.CELL_GAP * size) return false;
    }
    return true;
}

static pc_node *prose_of(pc_math *m, size_t start, size_t end) {
    pc_mark **symbols = m->symbols.items;
    const pc_mark *first = symbols[start], *middle = symbols[start + (end - start) / 2], *last = symbols[end - 1];
    size_t size = 0, length = 0;
    for (size_t i = start; i < end; i++) size += symbols[i]->text.utf8.size + 1, length += symbols[i]->text.length + 1;
    char *text = pc_math_take(m, size, 1), *at = text;
    for (size_t i = start; i < end; i++) {
        pc_string word = symbols[i]->text.utf8;
        memcpy(at, word.bytes, word.size);
        at += word.size;
        *at++ = ' ';
    }
    return pc_new_node(m, PC_PROSE, (pc_token){{text, size - 1}, length - 1, NULL}, first->left, last->right,
                       first->baseline, middle->size, first->first, last->end, middle->font);
}

pc_row pc_make_nodes(pc_math *m) {
    pc_mark **symbols = m->symbols.items;
    pc_row nodes = {0};
    double body_size = -1;
    PC_RESERVE(m, nodes, m->symbols.count);
    for (size_t start = 0, end; start < m->symbols.count; start = end) {
        for (end = start + 1; end < m->symbols.count && symbols[end]->baseline == symbols[start]->baseline;) end++;
        if (is_plain_prose(m, start, end))
            PC_PUSH(m, nodes, prose_of(m, start, end));
        else
            for (size_t i = start; i < end; i++) pc_add_node(m, &nodes, node_of(m, symbols[i], &body_size));
    }
    return pc_with_accents(m, nodes);
}
