/* The three steps of a search, each of which a failure returns to. */
#include "kernel/formula/lines.h"

static pc_mark mark_of(const pc_math *m, const pc_symbol *symbol) {
    pc_string text = symbol->text.length
                         ? (pc_string){(const char *)m->page.content->text + symbol->text.start, symbol->text.length}
                         : PC_LITERAL("");
    uint8_t face = symbol->font < m->page.font_count ? m->page.faces[symbol->font] : PC_FACE_TEXT;
    return (pc_mark){pc_token_of(m, text),
                     symbol->box.x0,
                     symbol->box.y0,
                     symbol->box.x1,
                     symbol->box.y1,
                     symbol->baseline,
                     symbol->size,
                     symbol->first,
                     symbol->end,
                     symbol->font,
                     face <= PC_FACE_EXTENSION ? (pc_math_face)face : PC_FACE_TEXT,
                     symbol->is_measured,
                     symbol->is_bold,
                     symbol->is_italic,
                     symbol->is_stroke,
                     false};
}

/* Sorts the page's symbols into glyphs, unread glyphs, bars and other shapes. */
static void read_marks(pc_math *m) {
    const pc_page_content *content = m->page.content;
    pc_marks strokes = {0};
    PC_RESERVE(m, m->drawn, content->symbols_count);
    for (size_t i = 0; i < content->symbols_count; i++) {
        pc_mark *mark = pc_math_take(m, 1, sizeof *mark);
        *mark = mark_of(m, &content->symbols[i]);
        if (mark->text.length)
            PC_PUSH(m, m->drawn, mark);
        else if (mark->end)
            PC_PUSH(m, m->unread, mark->first);
        else if (mark->is_stroke)
            PC_PUSH(m, strokes, mark);
        else
            PC_PUSH(m, m->bars, mark);
    }
    pc_read_drawn_roots(m, strokes);
    PC_SORT(m, m->bars, pc_starts_higher);
}

/* Notes whether the page has a font of mathematics other than a symbol font, and one for Latin variables. */
static void note_fonts(pc_math *m, pc_row nodes) {
    size_t latin = 0;
    PC_EACH_NODE(node, nodes) {
        if (!node->is_sure || node->face == PC_FACE_SYMBOL) continue;
        m->has_math_font = true;
        if (node->kind == PC_VARIABLE && node->face < PC_FACE_CALLIGRAPHIC)
            latin += !pc_is_in(pc_token_of(m, pc_text_start(node->text.utf8, 1)), PC_MATH_LETTERS);
        if ((m->has_variable_font = latin >= m->t.FEWEST_VARIABLES)) return;
    }
}

static void read_lines(pc_math *m) {
    read_marks(m);
    pc_put_in_reading_order(m);
    pc_row nodes = pc_make_nodes(m);
    note_fonts(m, nodes);
    pc_rows rows = pc_without_overlaps(m, pc_read_rows(m, pc_with_bars(m, nodes), (pc_nesting){0}));
    for (size_t i = 0; i < rows.count; i++) {
        pc_check_tree(m, rows.items[i], 0);
        PC_PUSH(m, m->lines, pc_make_line(m, rows.items[i]));
    }
    pc_mark_tabular(m);
    m->results.may_have_tables = pc_may_have_tables(m);
}

pc_math_status pc_math_read_lines(pc_math *m) {
    if (setjmp(m->step)) return m->status;
    read_lines(m);
    return PC_MATH_OK;
}

pc_math_status pc_math_find_spans(pc_math *m, pc_math_box *tables, size_t *table_count) {
    if (setjmp(m->step)) return m->status;
    if (m->results.may_have_tables)
        pc_mark_tables(m, tables, table_count);
    else
        *table_count = 0;
    pc_find_spans(m);
    pc_find_display_candidates(m);
    return PC_MATH_OK;
}

pc_math_status pc_math_write(pc_math *m, const pc_stretch *displays, size_t display_count) {
    if (setjmp(m->step)) return m->status;
    pc_write_formulas(m, displays, display_count);
    return PC_MATH_OK;
}
