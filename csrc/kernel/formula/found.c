/* Writes and places each formula, and leaves out those that were not read whole. */
#include "kernel/formula/lines.h"

typedef PC_LIST(pc_found_formula) formula_list;

/* ---- The font of the text. ---- */

/* Nodes in a row that have one font and size. */
typedef struct {
    const pc_node *first;
    size_t order, glyphs;
} style_run;
typedef PC_LIST(style_run) style_runs;

static bool have_one_style(const pc_node *one, const pc_node *other) {
    return one->font == other->font && one->size == other->size;
}

static bool is_style_before(const void *first, const void *second) {
    const pc_node *one = ((const style_run *)first)->first, *other = ((const style_run *)second)->first;
    return one->font != other->font ? one->font < other->font : one->size < other->size;
}

static style_runs list_style_runs(pc_math *m, bool only_words) {
    style_runs runs = {0};
    PC_EACH_LINE(line, m) {
        PC_EACH_NODE(node, line->row) {
            if (only_words && !(node->kind & (PC_WORD | PC_PROSE) && node->face != PC_FACE_CODE)) continue;
            if (!runs.count || !have_one_style(PC_LAST(runs).first, node))
                PC_PUSH(m, runs, (style_run){node, runs.count, 0});
            PC_LAST(runs).glyphs += node->end - node->first;
        }
    }
    return runs;
}

/* A node with the font and size of most of the page's text. */
static const pc_node *body_of(pc_math *m) {
    style_runs runs = list_style_runs(m, true);
    if (!runs.count) runs = list_style_runs(m, false);
    PC_SORT(m, runs, is_style_before);
    style_run best = {0};
    for (size_t i = 0; i < runs.count;) {
        style_run style = runs.items[i++];
        while (i < runs.count && have_one_style(style.first, runs.items[i].first))
            style.glyphs += runs.items[i++].glyphs;
        if (!best.first || style.glyphs > best.glyphs || (style.glyphs == best.glyphs && style.order < best.order))
            best = style;
    }
    return best.first;
}

/* The word of the line that is nearest to `x`, or null. */
static const pc_node *nearest_word(const pc_math_line *line, double x) {
    const pc_node *nearest = NULL;
    PC_EACH_NODE(word, line->words) {
        if (word->face != PC_FACE_CODE && (!nearest || fabs(pc_middle(word) - x) < fabs(pc_middle(nearest) - x)))
            nearest = word;
    }
    return nearest;
}

/* ---- What is kept. ---- */

static bool is_mostly_known(const pc_math *m, pc_string text) {
    size_t unknown = 0, characters = 0;
    for (pc_string first; (first = pc_text_start(text, 1)).size; text = pc_text_after(text, first.size)) {
        unknown += pc_same_text(first, PC_LITERAL("\uFFFD"));
        characters += first.bytes[0] != ' ';
    }
    return unknown <= m->t.UNKNOWN_SHARE * (double)characters;
}

/* Whether all of a formula was read. Its fonts must explain most of its glyphs, no drawn sign may be in it, and no
 * hidden or turned text may have been drawn in the middle of it. */
static bool is_whole(const pc_math *m, const pc_found_formula *found) {
    for (size_t i = 0; i < found->glyph_count; i++) {
        pc_stretch glyphs = found->glyphs[i];
        size_t through_last = glyphs.end ? pc_count_at_most(m->unread, glyphs.end - 1) : 0;
        if (pc_count_at_most(m->unread, glyphs.first) != through_last) return false;
    }
    PC_EACH(pc_mark, shape, m->shapes) {
        double width = pc_least(found->box.right, shape->right) - pc_most(found->box.left, shape->left);
        double height = pc_least(found->box.bottom, shape->bottom) - pc_most(found->box.top, shape->top);
        double shared = width > 0 && height > 0 ? width * height : 0;
        if (shared > (shape->right - shape->left) * (shape->bottom - shape->top) / 2) return false;
    }
    return found->glyph_count && is_mostly_known(m, found->text);
}

static size_t first_bar_under(const pc_math *m, double y) {
    size_t index;
    PC_BISECT(index, m->bars, y < m->bars.items[index]->top);
    return index;
}

/* Gives a formula the rules inside it. False if one strikes out only a part of it. */
static bool take_bars(pc_math *m, pc_found_formula *found) {
    PC_LIST(pc_math_box) own = {0};
    pc_math_box box = found->box;
    double slack = m->t.RULE_SLACK;
    for (size_t i = first_bar_under(m, box.top - slack), end = first_bar_under(m, box.bottom + slack); i < end; i++) {
        const pc_mark *bar = m->bars.items[i];
        pc_math_tick(m, 1);
        double rise = (found->baseline - bar->top) / found->size;
        if (!bar->is_used && pc_is_between(m->t.LOWEST_STRIKE, rise, m->t.HIGHEST_STRIKE)) {
            double struck = pc_least(box.right, bar->right) - pc_most(box.left, bar->left);
            if (pc_is_between(slack, struck, box.right - box.left - 2 * slack)) return false;
        } else if (box.left - slack <= bar->left && bar->right <= box.right + slack) {
            PC_PUSH(m, own, (pc_math_box){bar->left, bar->top, bar->right, bar->bottom});
        }
    }
    found->bars = own.items, found->bar_count = own.count;
    return true;
}

/* ---- The formulas. ---- */

typedef struct {
    const pc_math *m;
    pc_math_box *box;
} heights;

/* Makes the box as high as a node, with the ascenders and descenders that letters may have. */
static bool add_height(const pc_node *node, void *state) {
    const heights *h = state;
    h->box->top = pc_least(h->box->top, node->top), h->box->bottom = pc_most(h->box->bottom, node->bottom);
    if (node->is_centred) return false;
    h->box->top = pc_least(h->box->top, node->y - h->m->t.ASCENT * node->size);
    h->box->bottom = pc_most(h->box->bottom, node->y + h->m->t.DESCENT * node->size);
    return false;
}

/* Completes a formula with the place and the glyphs of its nodes, and adds it unless it stays its characters. */
static void add_formula(pc_math *m, formula_list *formulas, pc_found_formula *found, pc_row nodes) {
    pc_node all = *nodes.items[0];
    pc_cover(&all, nodes);
    found->box = (pc_math_box){all.left, all.top, all.right, all.bottom};
    pc_walk(nodes, add_height, &(heights){m, &found->box});
    pc_stretches glyphs = pc_drawn_stretches(m, all.first, all.end);
    found->glyphs = glyphs.items, found->glyph_count = glyphs.count;
    if (is_whole(m, found) && take_bars(m, found)) PC_PUSH(m, *formulas, *found);
}

/* A number that has a line to itself, after the rows, is theirs if it stands beside them. */
static pc_row number_of(pc_math *m, pc_stretch display) {
    const pc_math_line *first = m->lines.items[display.first], *last = m->lines.items[display.end - 1];
    const pc_math_line *next = display.end < m->lines.count ? m->lines.items[display.end] : NULL;
    bool is_beside = !last->number.count && next && !next->is_display && pc_is_number_line(m, next) &&
                     pc_is_between(first->top, next->baseline, last->bottom + m->t.WIDEST_LEADING * next->size);
    return is_beside ? next->row : last->number;
}

static void add_display(pc_math *m, formula_list *formulas, pc_stretch display, const pc_node *body) {
    pc_math_line **rows = m->lines.items + display.first;
    size_t count = display.end - display.first;
    pc_row nodes = {0}, number = number_of(m, display);
    pc_string label = pc_number_text(m, number);
    pc_texts texts = {0};
    for (size_t i = 0; i <= count; i++) {
        pc_string text = i < count ? pc_write_linear(m, rows[i]->row) : label;
        if (text.size) PC_PUSH(m, texts, text);
        pc_extend(m, &nodes, i < count ? rows[i]->row : number);
    }
    pc_found_formula found = {.text = pc_join_texts(m, PC_LITERAL(" "), texts.items, texts.count),
                              .latex = pc_write_display(m, rows, count),
                              .number = label.size > 2 ? (pc_string){label.bytes + 1, label.size - 2} : PC_LITERAL(""),
                              .is_display = true,
                              .baseline = rows[count / 2]->baseline,
                              .size = body->size,
                              .font = body->font};
    add_formula(m, formulas, &found, nodes);
}

static void add_inline(pc_math *m, formula_list *formulas, const pc_math_line *line, pc_stretch span,
                       const pc_node *body) {
    pc_row nodes = pc_slice(line->row, span.first, span.end);
    const pc_node *word = nearest_word(line, nodes.items[0]->left), *main = pc_main_node(nodes);
    const pc_node *like = word ? word : body;
    pc_found_formula found = {.text = pc_write_linear(m, nodes),
                              .latex = pc_write_latex(m, nodes, false),
                              .number = PC_LITERAL(""),
                              .goes_on = line->goes_on && !span.first,
                              .baseline = line->baseline,
                              .size = word || main->is_centred ? like->size : main->size,
                              .font = like->font};
    add_formula(m, formulas, &found, nodes);
}

static bool is_drawn_before(const void *first, const void *second) {
    pc_stretch one = ((const pc_found_formula *)first)->glyphs[0],
               other = ((const pc_found_formula *)second)->glyphs[0];
    return one.first != other.first ? one.first < other.first : one.end < other.end;
}

static bool is_on_page(const pc_math *m, pc_stretch lines) {
    return lines.first < lines.end && lines.end <= m->lines.count;
}

void pc_write_formulas(pc_math *m, const pc_stretch *displays, size_t display_count) {
    formula_list formulas = {0};
    const pc_node *body = body_of(m);
    for (size_t i = 0; i < display_count; i++)
        for (size_t line = displays[i].first; is_on_page(m, displays[i]) && line < displays[i].end; line++)
            m->lines.items[line]->is_display = true;
    for (size_t i = 0; i < display_count; i++)
        if (is_on_page(m, displays[i])) add_display(m, &formulas, displays[i], body);
    PC_EACH_LINE(line, m) {
        for (size_t i = 0; i < line->spans.count && !line->is_display; i++)
            add_inline(m, &formulas, line, line->spans.items[i], body);
    }
    PC_SORT(m, formulas, is_drawn_before);
    m->results.formulas = formulas.items, m->results.formula_count = formulas.count;
}
