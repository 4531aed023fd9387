/* Writes the nodes of a formula as LaTeX. The caller spells each character, so no command comes from a document. */
#include "base/ascii.h"
#include "kernel/formula/nodes.h"

enum { LONGEST_COMMAND = 24 };
#define NOTHING PC_LITERAL("")

bool pc_latex_needs_space(pc_string before, char next, bool is_next_alphanumeric) {
    size_t start = before.size; /* of the letters at its end */
    while (start && before.size - start < LONGEST_COMMAND - 1 && pc_is_letter((uint8_t)before.bytes[start - 1]))
        start--;
    if (start < before.size) return is_next_alphanumeric && start && before.bytes[start - 1] == '\\';
    char last = before.bytes[before.size - 1];
    return (last == '<' && next != ' ') || (last == ']' && (next == '(' || next == ':'));
}

static bool starts_alphanumeric(pc_math *m, pc_string text) {
    return pc_traits(m, text) & PC_TRAIT_ALPHANUMERIC;
}

/* Pieces of LaTeX, with the spaces that keep them apart. */
typedef struct {
    pc_letters letters;
    pc_string last;
} joining;

static void join(pc_math *m, joining *joined, pc_string piece) {
    if (!piece.size) return;
    if (joined->last.size && pc_latex_needs_space(joined->last, piece.bytes[0], starts_alphanumeric(m, piece)))
        pc_add_text(m, &joined->letters, PC_LITERAL(" "));
    pc_add_text(m, &joined->letters, joined->last = piece);
}

static pc_string join_three(pc_math *m, pc_string first, pc_string second, pc_string third) {
    joining joined = {0};
    join(m, &joined, first), join(m, &joined, second), join(m, &joined, third);
    return pc_text_of(joined.letters);
}

static pc_string characters(pc_math *m, pc_string text, pc_string alphabet) {
    return pc_recall(m, PC_ASK_CHARACTERS, text, alphabet).text;
}

static pc_string as_text(pc_math *m, pc_string words) {
    return pc_recall(m, PC_ASK_TEXT, words, PC_NO_TEXT).text;
}

/* The command, and its argument in braces. */
static pc_string applied(pc_math *m, pc_string command, pc_string argument) {
    return PC_CONCAT(m, command, PC_LITERAL("{"), argument, PC_LITERAL("}"));
}

/* ---- One node. ---- */

static pc_string write_letters(pc_math *m, const pc_node *node) {
    pc_string text = node->text.utf8;
    bool is_ascii = pc_is_ascii(node->text);
    if (is_ascii && node->face == PC_FACE_CALLIGRAPHIC) return characters(m, text, PC_LITERAL("\\mathcal"));
    if (is_ascii && node->face == PC_FACE_BLACKBOARD) return characters(m, text, PC_LITERAL("\\mathbb"));
    if (is_ascii && node->face == PC_FACE_FRAKTUR) return characters(m, text, PC_LITERAL("\\mathfrak"));
    if (node->kind != PC_WORD && !(node->kind == PC_NUMBER && node->is_bold))
        return characters(m, text, node->is_bold ? PC_LITERAL("\\boldsymbol") : NOTHING);
    if (!is_ascii) return as_text(m, text);
    return characters(m, text,
                      node->is_bold                ? PC_LITERAL("\\mathbf")
                      : node->face == PC_FACE_SANS ? PC_LITERAL("\\mathsf")
                      : node->face == PC_FACE_CODE ? PC_LITERAL("\\mathtt")
                                                   : PC_LITERAL("\\mathrm"));
}

static pc_string write_fence(pc_math *m, const pc_node *node) {
    pc_rows cells = node->in->parts;
    pc_string opener = node->text.utf8, closer = node->in->closer;
    if (cells.count == 1) {
        pc_string inner = pc_write_latex(m, cells.items[0], false);
        if (node->bottom - node->top < m->t.PLAIN_BRACKET * pc_main_node(cells.items[0])->size)
            return join_three(m, characters(m, opener, NOTHING), inner, characters(m, closer, NOTHING));
        return pc_ask(m, PC_ASK_FENCED, 0, (pc_string[]){opener, inner, closer}, 3).text;
    }
    pc_string *texts = pc_math_take(m, cells.count + 2, sizeof *texts);
    texts[0] = opener, texts[1] = closer;
    for (size_t i = 0; i < cells.count; i++) texts[i + 2] = pc_write_latex(m, cells.items[i], false);
    return pc_ask(m, PC_ASK_MATRIX, node->in->columns, texts, cells.count + 2).text;
}

static pc_string write_function(pc_math *m, const pc_node *node) {
    if (pc_is_in(node->text, PC_MATH_TEX_FUNCTIONS)) return PC_CONCAT(m, PC_LITERAL("\\"), node->text.utf8);
    return applied(m, node->has_limits ? PC_LITERAL("\\operatorname*") : PC_LITERAL("\\operatorname"), node->text.utf8);
}

static pc_string write_sign(pc_math *m, pc_string text) {
    pc_string first = pc_text_start(text, 1);
    if (!pc_same_text(pc_text_after(text, first.size), PC_LITERAL("\u0338"))) return characters(m, text, NOTHING);
    return join_three(m, PC_LITERAL("\\not"), characters(m, first, NOTHING), NOTHING);
}

static pc_string write_base(pc_math *m, const pc_node *node, bool is_compact) {
    if (node->kind & (PC_VARIABLE | PC_WORD | PC_ITALICS | PC_NUMBER)) return write_letters(m, node);
    if (node->kind == PC_PROSE) return as_text(m, node->text.utf8);
    if (node->kind == PC_OTHER) return characters(m, node->text.utf8, NOTHING);
    if (PC_IS(node->text, "mod")) return PC_LITERAL("\\bmod");
    if (node->kind == PC_FUNCTION) return write_function(m, node);
    if (node->kind == PC_FENCE) return write_fence(m, node);
    if (!node->in->parts.count) return write_sign(m, node->text.utf8);
    pc_string first = pc_write_latex(m, node->in->parts.items[0], is_compact);
    if (node->kind == PC_ACCENT) return applied(m, node->text.utf8, first);
    pc_string second = pc_write_latex(m, node->in->parts.items[1], is_compact);
    if (node->kind == PC_FRACTION) return applied(m, applied(m, PC_LITERAL("\\frac"), first), second);
    return pc_ask(m, PC_ASK_ROOT, 0, (pc_string[]){first, second}, 2).text;
}

static pc_string write_script(pc_math *m, pc_rows rows) {
    if (rows.count < 2) return rows.count ? pc_write_latex(m, rows.items[0], true) : NOTHING;
    pc_string *texts = pc_math_take(m, rows.count, sizeof *texts);
    for (size_t i = 0; i < rows.count; i++) texts[i] = pc_write_latex(m, rows.items[i], true);
    return applied(m, PC_LITERAL("\\substack"), pc_join_texts(m, PC_LITERAL(" \\\\ "), texts, rows.count));
}

/* Adds an index or an exponent, in braces unless it is one letter or digit. */
static void add_script(pc_math *m, pc_letters *letters, pc_string sign, pc_string script) {
    if (!script.size) return;
    bool is_one = pc_text_start(script, 1).size == script.size && starts_alphanumeric(m, script);
    pc_add_text(m, letters, sign);
    if (!is_one) pc_add_text(m, letters, PC_LITERAL("{"));
    pc_add_text(m, letters, script);
    if (!is_one) pc_add_text(m, letters, PC_LITERAL("}"));
}

/* How many primes the exponent is, if it has nothing else. */
static size_t count_primes(pc_rows sup) {
    if (sup.count != 1) return 0;
    PC_EACH_NODE(node, sup.items[0]) {
        if (!PC_IS(node->text, "′") || pc_has_scripts(node)) return 0;
    }
    return sup.items[0].count;
}

/* Writes the limits of what has none of its own in LaTeX. */
static pc_string with_stacked(pc_math *m, const pc_node *node, pc_string base, pc_string sub, pc_string sup) {
    if (pc_is_in(node->text, PC_MATH_LABELLED_ARROWS)) {
        pc_string arrow = pc_value_in(node->text, PC_MATH_LABELLED_ARROWS);
        return applied(m, sub.size ? PC_CONCAT(m, arrow, PC_LITERAL("[{"), sub, PC_LITERAL("}]")) : arrow, sup);
    }
    if (sup.size) base = applied(m, applied(m, PC_LITERAL("\\overset"), sup), base);
    return sub.size ? applied(m, applied(m, PC_LITERAL("\\underset"), sub), base) : base;
}

static pc_string with_scripts(pc_math *m, const pc_node *node, pc_string base) {
    pc_string sub = write_script(m, node->in->sub), sup = write_script(m, node->in->sup);
    if (node->has_limits && !(node->kind & (PC_LARGE | PC_FUNCTION)) &&
        !pc_text_contains(node->text.utf8, PC_LITERAL("brace")))
        return with_stacked(m, node, base, sub, sup);
    pc_letters letters = {0};
    bool needs_braces = !base.size || PC_IS(node->text, "'") || pc_is_in(node->text, PC_MATH_RAISED);
    pc_add_text(m, &letters, needs_braces ? applied(m, NOTHING, base) : base);
    if (node->has_limits && pc_is_in(node->text, PC_MATH_INTEGRALS)) pc_add_text(m, &letters, PC_LITERAL("\\limits"));
    size_t primes = count_primes(node->in->sup);
    for (size_t i = 0; i < primes; i++) pc_add_text(m, &letters, PC_LITERAL("'"));
    add_script(m, &letters, PC_LITERAL("_"), sub);
    if (!primes) add_script(m, &letters, PC_LITERAL("^"), sup);
    return pc_text_of(letters);
}

/* ---- One row, with the spaces that its gaps stand for. ---- */

typedef struct {
    pc_math *m;
    pc_row row;
    double *gaps; /* in ems: before each node, and after the last */
    bool is_compact;
} row_writer;

static bool is_text(const pc_node *node) {
    return node->kind & (PC_WORD | PC_ITALICS) && !pc_has_scripts(node) &&
           (node->text.length > 1 || (pc_is_in(node->text, PC_MATH_ONE_LETTER_WORDS) && !node->is_bold));
}

/* Where the words end that start at `start`, or `start` if they are a name and no phrase. */
static size_t end_of_phrase(const row_writer *w, size_t start) {
    pc_row row = w->row;
    size_t end = start;
    while (end < row.count && is_text(row.items[end]) && (end == start || w->gaps[end] < w->m->t.QUAD)) end++;
    if (end != start + 1) return end;
    double space = w->m->t.WORD_SPACE;
    bool is_spaced = (start && w->gaps[start] > space && !(row.items[start - 1]->kind & PC_BINARY)) ||
                     (end < row.count && w->gaps[end] > space && !(row.items[end]->kind & PC_BINARY));
    return is_spaced && row.items[start]->text.length > 1 ? end : start;
}

static pc_string write_phrase(const row_writer *w, size_t start, size_t end) {
    pc_math *m = w->m;
    pc_letters words = {0};
    for (size_t i = start; i <= end; i++) {
        bool is_edge = i == start || i == end;
        if (is_edge ? pc_is_between(m->t.WORD_SPACE, w->gaps[i], m->t.QUAD) : w->gaps[i] > m->t.THIN_SPACE)
            pc_add_text(m, &words, PC_LITERAL(" "));
        if (i < end) pc_add_text(m, &words, w->row.items[i]->text.utf8);
    }
    return as_text(m, pc_text_of(words));
}

static bool has_argument(const row_writer *w, size_t index) {
    unsigned kind = index + 1 < w->row.count ? w->row.items[index + 1]->kind : 0;
    return kind & (PC_OPENER | PC_FENCE) || (kind == PC_VARIABLE && w->gaps[index + 1] > w->m->t.THIN_SPACE);
}

static bool is_mid(const row_writer *w, size_t index) {
    const pc_node *node = w->row.items[index];
    return node->kind == PC_BAR && !pc_has_scripts(node) &&
           pc_least(w->gaps[index], w->gaps[index + 1]) > w->m->t.WORD_SPACE;
}

static pc_string write_node(const row_writer *w, size_t index) {
    pc_math *m = w->m;
    const pc_node *node = w->row.items[index], *before = index ? w->row.items[index - 1] : NULL;
    if (before && pc_is_in(node->text, PC_MATH_RAISED) && w->gaps[index] < m->t.WORD_SPACE && !before->in->sup.count &&
        !pc_has_scripts(node) && !pc_is_in(before->text, PC_MATH_RAISED))
        return pc_value_in(node->text, PC_MATH_RAISED);
    pc_string latex = write_base(m, node, w->is_compact), upright = PC_LITERAL("\\mathrm");
    if (is_mid(w, index)) return pc_same_text(latex, PC_LITERAL("|")) ? PC_LITERAL("\\mid") : PC_LITERAL("\\parallel");
    if (node->text.length > 1 && pc_text_starts_with(latex, upright) && has_argument(w, index))
        latex = PC_CONCAT(m, PC_LITERAL("\\operatorname"), pc_text_after(latex, upright.size));
    return pc_has_scripts(node) ? with_scripts(m, node, latex) : latex;
}

static bool is_binary(const row_writer *w, size_t index) {
    const pc_node *node = w->row.items[index];
    if (node->kind == PC_OPERATOR)
        return index && !(w->row.items[index - 1]->kind & (PC_BINARY | PC_OPENER | PC_STOP | PC_LARGE));
    return node->kind == PC_RELATION || is_mid(w, index) ||
           (PC_IS(node->text, ":") && w->gaps[index] > w->m->t.WORD_SPACE);
}

/* Whether digits after a comma go on with those before it: they touch it, or are a group such as 000. */
static bool is_in_number(const row_writer *w, size_t index) {
    const pc_node *node = w->row.items[index];
    if (node->kind != PC_NUMBER || pc_node_before(w->row, index, 2)->kind != PC_NUMBER) return false;
    return w->gaps[index] < w->m->t.THIN_SPACE || (pc_text_starts_with(node->text.utf8, PC_LITERAL("0")) &&
                                                   pc_traits(w->m, pc_text_after(node->text.utf8, 1)) & PC_TRAIT_DIGIT);
}

/* A space of the formula, or one that only makes the LaTeX easier to read. */
static pc_string space_before(const row_writer *w, size_t index, pc_string written, pc_string latex) {
    pc_math *m = w->m;
    const pc_node *node = w->row.items[index], *before = w->row.items[index - 1];
    double gap = w->gaps[index];
    if (gap > m->t.QUAD && !((node->kind | before->kind) & PC_RELATION))
        return gap > 2 * m->t.QUAD ? PC_LITERAL(" \\qquad ") : PC_LITERAL(" \\quad ");
    if (node->kind & (PC_VARIABLE | PC_NUMBER) && before->kind & (PC_VARIABLE | PC_NUMBER)) {
        if (gap > m->t.NAME_SPACE && PC_MAX(node->text.length, before->text.length) > 2) return PC_LITERAL("\\;");
        bool are_numbers = node->kind == PC_NUMBER && before->kind == PC_NUMBER && !pc_has_scripts(before);
        if (are_numbers && (gap > m->t.THIN_SPACE || before->y != node->y))
            return PC_LITERAL("\\,"); /* or they are one */
    }
    if (PC_IS(before->text, ",") && is_in_number(w, index)) return NOTHING;
    if (pc_has_scripts(before) && starts_alphanumeric(m, latex) && starts_alphanumeric(m, pc_last_character(written)))
        return PC_LITERAL(" ");
    if (w->is_compact) return NOTHING;
    if (node->kind == PC_RELATION && before->kind & (PC_RELATION | PC_STOP) && gap < m->t.THIN_SPACE)
        return NOTHING; /* as in ":=" */
    bool is_spaced =
        is_binary(w, index) || is_binary(w, index - 1) || PC_IS(before->text, ",") || PC_IS(before->text, ";");
    return is_spaced ? PC_LITERAL(" ") : NOTHING;
}

/* Leaves one space of several, and none at the ends. */
static void trim(pc_letters *letters) {
    size_t kept = 0;
    for (size_t i = 0; i < letters->count; i++)
        if (letters->items[i] != ' ' || (kept && letters->items[kept - 1] != ' '))
            letters->items[kept++] = letters->items[i];
    letters->count = kept && letters->items[kept - 1] == ' ' ? kept - 1 : kept;
}

/* Makes one name of two upright ones that touch, as small capitals are set. */
static void join_names(pc_letters *letters) {
    const pc_string start = PC_LITERAL("\\mathrm{"), seam = PC_LITERAL("}\\mathrm{"), text = pc_text_of(*letters);
    letters->count = 0;
    for (size_t at = 0; at < text.size;) {
        if (text.bytes[at] != '\\' || !pc_text_starts_with(pc_text_after(text, at), start)) {
            letters->items[letters->count++] = text.bytes[at++];
            continue;
        }
        size_t end = at + start.size;
        while (end < text.size && pc_is_letter((uint8_t)text.bytes[end])) end++;
        bool is_split = end > at + start.size && pc_text_starts_with(pc_text_after(text, end), seam);
        while (at < end) letters->items[letters->count++] = text.bytes[at++];
        if (is_split) at += seam.size;
    }
}

pc_string pc_write_latex(pc_math *m, pc_row row, bool is_compact) {
    if (!row.count) return NOTHING;
    pc_math_tick(m, row.count);
    row_writer w = {m, row, pc_math_take(m, row.count + 1, sizeof *w.gaps), is_compact};
    double size = pc_main_node(row)->size;
    w.gaps[0] = w.gaps[row.count] = 0;
    for (size_t i = 1; i < row.count; i++) w.gaps[i] = (row.items[i]->left - row.items[i - 1]->right) / size;
    joining joined = {0};
    pc_string written = NOTHING;
    for (size_t index = 0, end; index < row.count; index = PC_MAX(end, index + 1)) {
        end = end_of_phrase(&w, index);
        pc_string latex = end > index ? write_phrase(&w, index, end) : write_node(&w, index);
        if (index) join(m, &joined, space_before(&w, index, written, latex));
        join(m, &joined, written = latex);
    }
    trim(&joined.letters);
    join_names(&joined.letters);
    return pc_text_of(joined.letters);
}
