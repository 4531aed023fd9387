/* Writes the nodes of a formula as a line of plain text, such as x² + (a+b)/c. Two numbers never become one. */
#include "kernel/formula/nodes.h"

enum {
    FACTORS = PC_VARIABLE | PC_NUMBER | PC_OPENER | PC_FENCE | PC_FRACTION | PC_ROOT | PC_FUNCTION | PC_LARGE |
    PC_ACCENT
};

static pc_string in_brackets(pc_math *m, pc_string text) {
    return PC_CONCAT(m, PC_LITERAL("("), text, PC_LITERAL(")"));
}

/* The text of a row, in brackets unless it is one sign, word or number. */
static pc_string grouped(pc_math *m, pc_row row, pc_string text) {
    if (!text.size) return text;
    const pc_node *first = row.items[0];
    bool is_one =
        row.count == 1 && first->kind != PC_FRACTION && (first->kind != PC_VARIABLE || first->text.length == 1);
    bool has_script = memchr(text.bytes, '^', text.size) || memchr(text.bytes, '_', text.size);
    return is_one && !has_script ? text : in_brackets(m, text);
}

static pc_string write_group(pc_math *m, pc_row row) {
    return grouped(m, row, pc_write_linear(m, row));
}

/* Whether each character is in a table. With `letters`, which takes their values, that must be a map. */
static bool translate(pc_math *m, pc_string text, pc_math_table table, pc_letters *letters) {
    while (text.size) {
        pc_token character = pc_token_of(m, pc_text_start(text, 1));
        if (!pc_is_in(character, table)) return false;
        if (letters) pc_add_text(m, letters, pc_value_in(character, table));
        text = pc_text_after(text, character.utf8.size);
    }
    return true;
}

/* Writes rows with commas between them, and a semicolon after each `columns`. */
static pc_string write_list(pc_math *m, pc_rows rows, size_t columns) {
    pc_letters letters = {0};
    for (size_t i = 0; i < rows.count; i++) {
        if (i) pc_add_text(m, &letters, i % columns ? PC_LITERAL(", ") : PC_LITERAL("; "));
        pc_add_text(m, &letters, pc_write_linear(m, rows.items[i]));
    }
    return pc_text_of(letters);
}

static pc_string write_script(pc_math *m, pc_rows rows, bool is_raised) {
    pc_string sign = is_raised ? PC_LITERAL("^") : PC_LITERAL("_");
    if (!rows.count) return PC_LITERAL("");
    if (rows.count > 1) return PC_CONCAT(m, sign, in_brackets(m, write_list(m, rows, rows.count)));
    pc_string text = pc_write_linear(m, rows.items[0]);
    pc_letters small = {0};
    if (translate(m, text, is_raised ? PC_MATH_SUPERSCRIPTS : PC_MATH_SUBSCRIPTS, &small)) return pc_text_of(small);
    if (is_raised && translate(m, text, PC_MATH_RAISED_MARKS, NULL)) return text;
    return PC_CONCAT(m, sign, grouped(m, rows.items[0], text));
}

static pc_string write_base(pc_math *m, const pc_node *node) {
    if (!node->in->parts.count) return node->text.utf8;
    pc_row *parts = node->in->parts.items;
    if (node->kind == PC_FENCE)
        return PC_CONCAT(m, node->text.utf8, write_list(m, node->in->parts, node->in->columns), node->in->closer);
    if (node->kind == PC_ACCENT && !pc_is_in(node->text, PC_MATH_COMBINING)) return pc_write_linear(m, parts[0]);
    pc_string first = write_group(m, parts[0]);
    if (node->kind == PC_ACCENT) return pc_recall(m, PC_ASK_ACCENTED, first, node->text.utf8).text;
    if (node->kind == PC_FRACTION) return PC_CONCAT(m, first, PC_LITERAL("/"), write_group(m, parts[1]));
    return PC_CONCAT(m, write_script(m, (pc_rows){parts + 1, 1, 0}, true), PC_LITERAL("√"), first);
}

/* Whether `text` would seem to go on with the index, the term or the number before it. */
static bool would_fuse(pc_math *m, const pc_node *before, pc_string written, pc_string text) {
    pc_string last = pc_last_character(written);
    unsigned shared = pc_traits(m, text) & pc_traits(m, last);
    if (!(shared & PC_TRAIT_ALPHANUMERIC) || pc_is_in(pc_token_of(m, last), PC_MATH_SCRIPTS)) return false;
    return pc_has_scripts(before) || before->kind & (PC_FRACTION | PC_ROOT) || shared & PC_TRAIT_DIGIT;
}

pc_string pc_write_linear(pc_math *m, pc_row row) {
    pc_letters letters = {0};
    pc_string written = PC_LITERAL("");
    double space = row.count ? m->t.LINEAR_SPACE * pc_main_node(row)->size : 0;
    for (size_t i = 0; i < row.count; i++) {
        const pc_node *node = row.items[i], *before = i ? row.items[i - 1] : NULL;
        pc_string text = write_base(m, node);
        if (node->kind == PC_FRACTION &&
            (pc_has_scripts(node) || (i + 1 < row.count && row.items[i + 1]->kind & FACTORS)))
            text = in_brackets(m, text);
        if (pc_has_scripts(node))
            text = PC_CONCAT(m, text, write_script(m, node->in->sub, false), write_script(m, node->in->sup, true));
        if (before && (node->left - before->right > space || would_fuse(m, before, written, text)))
            pc_add_text(m, &letters, PC_LITERAL(" "));
        pc_add_text(m, &letters, written = text);
    }
    return pc_text_of(letters);
}
