/* Finds the formulas in a line: the chains with something that prose, prices, units and footnote marks have not. */
#include "kernel/formula/lines.h"

enum { LONGEST_LINE = 600 }; /* nodes */
enum { STRUCTURES = PC_FRACTION | PC_ROOT | PC_FENCE | PC_LARGE };

/* Whether the first node of a chain belongs to the sentence. */
static bool starts_in_prose(pc_row row, size_t start, size_t end) {
    const pc_node *first = row.items[start];
    if (first->kind == PC_STOP || (!start && pc_is_in(first->text, PC_MATH_BULLETS))) return true;
    if (pc_is_prose_word(first)) {
        bool is_last_word = start + 1 < end && row.items[start + 1]->kind & (PC_STOP | PC_CLOSER);
        return is_last_word && first->text.length > 1 && !pc_has_scripts(first);
    }
    if (first->is_sure) return false;
    if (first->kind != PC_OPENER) return first->kind == PC_CLOSER;
    pc_unpaired open = pc_find_unpaired(row, start, end);
    return end < row.count && open.openers && open.first_opener == start; /* at the line's end, the formula may go on */
}

static bool ends_in_prose(pc_row row, size_t start, size_t end) {
    const pc_node *last = row.items[end - 1];
    if (last->kind == PC_CLOSER)
        return !last->is_sure && !pc_has_scripts(last) && pc_find_unpaired(row, start, end).is_last_a_closer;
    return (last->kind == PC_STOP && !last->in->sub.count) || (last->kind == PC_OPENER && end < row.count);
}

/* Leaves out the punctuation and brackets of the sentence. A formula that goes on closes brackets of its own. */
static pc_stretch trimmed(pc_row row, size_t start, size_t end, bool goes_on) {
    while (start < end) {
        if (starts_in_prose(row, start, end))
            start++;
        else if (ends_in_prose(row, start, end) && !(goes_on && row.items[end - 1]->kind == PC_CLOSER))
            end--;
        else
            break;
    }
    return (pc_stretch){start, end};
}

static bool is_variable(const pc_node *node) {
    return node->kind == PC_VARIABLE ||
           (node->kind == PC_ACCENT && (node->is_sure || node->in->parts.items[0].items[0]->kind == PC_ITALICS));
}

static bool is_sure_and_no_mark(const pc_node *node, void *state) {
    (void)state;
    return node->is_sure && !pc_is_in(node->text, PC_MATH_NOTE_MARKS);
}

static bool is_sure(pc_row nodes) {
    return pc_walk(nodes, is_sure_and_no_mark, NULL);
}

/* Counts the nodes of these kinds that stand between two operands. */
static size_t count_infixes(pc_row nodes, unsigned kinds) {
    size_t count = 0;
    for (size_t i = 1; i + 1 < nodes.count; i++)
        count += nodes.items[i]->kind & kinds && !(nodes.items[i - 1]->kind & (PC_OPENER | PC_BINARY));
    return count;
}

static bool has_structure(pc_row nodes, bool is_tabular) {
    const pc_node *first = nodes.items[0];
    if (nodes.count == 1 && first->kind == PC_LARGE) return first->in->sub.count;
    bool has_fraction = pc_has_kind(nodes, PC_FRACTION);
    if (!is_sure(nodes))
        return has_fraction && !is_tabular && (nodes.count > 1 || first->in->parts.items[0].items[0]->kind != PC_WORD);
    PC_EACH_NODE(node, nodes) {
        if (node->kind & STRUCTURES && node->is_sure) return true;
    }
    return has_fraction;
}

/* Whether it has a variable in an index, or is a power of a number. A raised letter after a word is a mark. */
static bool has_telling_script(const pc_node *node, bool is_tabular) {
    const pc_rows *scripts[] = {&node->in->sub, &node->in->sup};
    bool has_variable = false, has_sure = false;
    for (size_t i = 0; i < PC_COUNT(scripts); i++)
        for (size_t j = 0; j < scripts[i]->count; j++) {
            has_variable |= pc_has_kind_inside(scripts[i]->items[j], PC_VARIABLE);
            has_sure |= is_sure(scripts[i]->items[j]);
        }
    if (node->kind == PC_NUMBER) return !is_tabular && (has_variable || has_sure);
    bool takes_marks = node->kind & (PC_WORD | PC_ITALICS | PC_EMPTY | PC_STOP) && node->text.length != 1;
    return has_variable && (node->in->sub.count || !takes_marks);
}

/* Whether operators join function names, vectors or numbers. The numbers of a table stay text. */
static bool is_expression(pc_row nodes, bool is_tabular) {
    bool has_sure = is_sure(nodes), has_vector = false, has_words = false;
    if (nodes.count == 1 || !(has_sure || count_infixes(nodes, PC_RELATION))) return false;
    if (pc_has_kind(nodes, PC_VARIABLE | PC_FUNCTION)) return true;
    PC_EACH_NODE(node, nodes) {
        has_vector |= node->kind == PC_WORD && !pc_is_prose_word(node) && node->is_bold;
        has_words |= pc_is_prose_word(node) && node->text.length > 1 && !node->in->sub.count;
    }
    size_t operators = count_infixes(nodes, PC_BINARY);
    return !is_tabular &&
           (has_vector ? operators || pc_has_scripts(nodes.items[0]) : has_sure && operators > has_words);
}

static bool is_formula(pc_row nodes, bool is_tabular) {
    PC_EACH_NODE(node, nodes) {
        if (is_variable(node) && (node->is_sure || pc_is_ascii(node->text))) return true;
        if (pc_has_scripts(node) && has_telling_script(node, is_tabular)) return true;
    }
    return has_structure(nodes, is_tabular) || is_expression(nodes, is_tabular);
}

/* The stricter test for a page that has only a symbol font, which prose takes a Greek letter or a sign from. */
static bool is_formula_by_symbols(pc_row nodes) {
    bool has_variable = false;
    PC_EACH_NODE(node, nodes) has_variable |= is_variable(node);
    return pc_has_kind_inside(nodes, PC_VARIABLE | PC_ITALICS) && is_sure(nodes) &&
           ((has_variable && count_infixes(nodes, PC_BINARY)) || pc_has_kind(nodes, STRUCTURES));
}

static bool are_words(pc_row nodes) {
    PC_EACH_NODE(node, nodes) {
        if (!pc_is_prose_word(node)) return false;
    }
    return true;
}

static void find_in_line(pc_math *m, pc_math_line *line) {
    pc_stretches chains = pc_find_chains(m, line);
    for (size_t i = 0; i < chains.count; i++) {
        pc_stretch chain = chains.items[i];
        const pc_node *first = line->row.items[chain.first];
        if (chain.end - chain.first == 1 && pc_is_prose_word(first) && !pc_has_scripts(first)) continue;
        bool is_rest = line->goes_on && !chain.first;
        pc_stretch span = trimmed(line->row, chain.first, chain.end, is_rest);
        pc_row nodes = pc_slice(line->row, span.first, span.end);
        if (!nodes.count) continue;
        if ((m->has_math_font ? is_formula(nodes, line->is_tabular) : is_formula_by_symbols(nodes)) ||
            (is_rest && !span.first && !are_words(nodes)))
            PC_PUSH(m, line->spans, span);
    }
}

/* Whether no node is a reason to look for a formula. */
static bool is_plain(pc_row row) {
    PC_EACH_NODE(node, row) {
        if (node->is_sure || node->in->parts.count || node->is_bold) return false;
    }
    return !pc_has_kind(row, PC_VARIABLE | PC_ITALICS | PC_RELATION);
}

/* Whether the line ends in the middle of a formula. */
static bool is_cut(const pc_math_line *line) {
    return line->spans.count && PC_LAST(line->spans).end == line->row.count && PC_LAST(line->row)->kind & PC_BINARY;
}

static void list_words(pc_math *m, pc_math_line *line) {
    for (size_t i = 0, start = 0; i <= line->spans.count; i++) {
        pc_stretch next = i < line->spans.count ? line->spans.items[i] : (pc_stretch){line->row.count, 0};
        pc_row outside = pc_slice(line->row, start, next.first);
        PC_EACH_NODE(node, outside) {
            if (node->kind & (PC_WORD | PC_ITALICS | PC_PROSE) && node->text.length > 1) PC_PUSH(m, line->words, node);
        }
        start = next.end;
    }
}

void pc_find_spans(pc_math *m) {
    bool goes_on = false;
    PC_EACH_LINE(line, m) {
        pc_math_tick(m, line->row.count);
        line->goes_on = goes_on;
        if (line->row.count <= LONGEST_LINE && (goes_on || !is_plain(line->row))) {
            pc_settle_italics(m, line);
            find_in_line(m, line);
        }
        list_words(m, line);
        goes_on = is_cut(line) && !line->is_tabular;
    }
}
