/* Vertical writing that is drawn with a horizontal font: upright glyphs, each placed under the last. Their show
 * operators are rewritten to run downwards, as those of a vertical font do, and the later steps see no difference.
 *
 * The order of drawing tells such a column from one in a grid of horizontal text, which is drawn row by row. */
#include "text/assembler.h"

/* All in ems. */
static const float EM_BOX_TOP = 0.88f;   /* above the baseline, in nearly all CJK fonts */
static const float WIDEST_CELL = 1.8f;   /* three digits side by side (tate-chu-yoko) */
static const float SAME_ROW = 0.1f;      /* between the baselines of such digits */
static const float ROW_GAP = 0.25f;      /* and between their edges */
static const float OFF_CENTRE = 0.45f;   /* the base of ruby may be pushed aside by a third */
static const float CORNER_SHIFT = 0.75f; /* a horizontal comma is moved up and right to stand for a vertical one */
static const float SOLID_GAP = 0.12f;    /* lines of horizontal text have more white between them */
static const float WIDEST_GAP = 0.85f;   /* letter-spacing; more would end a text run */
static const float NEXT_COLUMN = 4;      /* from centre to centre, across a paragraph's margin */
static const float RUBY_SIZE = 0.7f;     /* it is half the size of its base, or a little more */
static const float RUBY_NEAREST = 0.5f, RUBY_FARTHEST = 1.5f; /* from centre to centre */
enum {
    FEWEST_SOLID = 3,      /* characters; two may be the ends of two lines */
    FEWEST_SPACED = 6,     /* with punctuation, or with both kana and ideographs */
    FEWEST_IN_VERSE = 4,   /* the shortest classical line */
    FEWEST_AMONG_ROWS = 8, /* on a horizontal page, a shorter column is a label that belongs in its table's cell */
    QUARTER_TURN = 90,
    RUBY_TILT = 1, /* degrees. As text of another angle, ruby follows the page's text and enters no sentence. */
    WORK_PER_CELL = 32
};
enum { IDEOGRAPHS = 1, KANA = 2, PUNCTUATION = 4 };
#define NO_BASE UINT32_MAX

/* What takes one place in a column: an upright character or short number, or text that lies on its side. */
typedef struct {
    uint32_t first, end; /* its show operators */
    float left, right, top, bottom, size;
    uint32_t characters; /* how many are CJK */
    uint32_t base;       /* of ruby: the cell that it stands beside; else NO_BASE */
    uint8_t kinds;
    bool sideways, in_row; /* in_row: horizontal text, which no column takes */
    bool turned;
} cell;

typedef struct {
    uint32_t first, end;     /* its cells, with any ruby that was drawn between them */
    float centre, top, size; /* of its first CJK cell; the top is that of its first cell */
    uint32_t characters, upright, steps, solid_steps;
    uint8_t kinds;
    bool turns;
} column;

typedef struct {
    pc_budget *budget;
    pc_drawing *drawing;
    PC_VECTOR(cell) cells;
    PC_VECTOR(column) columns;
    size_t characters; /* how many on the page are CJK */
} finder;

static uint8_t kind_of(uint32_t character) {
    enum { FIRST_CJK = 0x2E80, FIRST_SIGN = 0x3001, FIRST_KANA = 0x3040, END_OF_KANA = 0x3130 };
    enum { FIRST_HANGUL = 0xAC00, END_OF_HANGUL = 0xD7A4, WIDE_COMMA = 0xFF0C, WIDE_STOP = 0xFF0E };
    if (character < FIRST_CJK) return 0;
    if (character >= FIRST_HANGUL && character < END_OF_HANGUL) return IDEOGRAPHS;
    if (pc_class_of(character) != PC_CLASS_UNSPACED) return 0;
    if (character == FIRST_SIGN || character == FIRST_SIGN + 1 || character == WIDE_COMMA || character == WIDE_STOP)
        return PUNCTUATION;
    return character >= FIRST_KANA && character < END_OF_KANA ? KANA : IDEOGRAPHS;
}

static uint32_t first_glyph(const pc_drawing *drawing, uint32_t show) {
    return show ? drawing->shows.items[show - 1].end : 0;
}

/* The test that every page pays for: is a lone, upright CJK character drawn right under the one before? */
static bool has_stacked_characters(const pc_drawing *drawing) {
    const pc_show_op *shows = drawing->shows.items;
    for (size_t i = 1; i < drawing->shows.count; i++) {
        const pc_show_op *above = &shows[i - 1], *show = &shows[i];
        if (show->end - above->end != 1 || show->baseline == above->baseline) continue;
        if (show->angle || !kind_of(pc_character(&drawing->glyphs.items[above->end]))) continue;
        float size = drawing->pens.items[show->pen].style.size;
        if (fabsf(show->x - above->x) < size && show->y > above->y) return true;
    }
    return false;
}

static float centre_of(const cell *c) {
    return (c->left + c->right) / 2;
}

static cell measure(const pc_drawing *drawing, uint32_t index) {
    const pc_show_op *show = &drawing->shows.items[index];
    const pc_pen *pen = &drawing->pens.items[show->pen];
    const pc_glyph *first = drawing->glyphs.items + first_glyph(drawing, index);
    const pc_glyph *last = drawing->glyphs.items + show->end - 1;
    pc_box box = pc_show_box(show, pen, first->left, last->right);
    cell c = {index, index + 1, box.x0, box.x1, box.y0, box.y1, pen->style.size, .base = NO_BASE};
    for (const pc_glyph *glyph = first; glyph <= last; glyph++) {
        uint8_t kind = kind_of(pc_character(glyph));
        c.kinds |= kind;
        c.characters += kind != 0;
    }
    c.sideways = show->angle == QUARTER_TURN && pen->dy == 1;
    if (c.sideways) return c;
    c.top = show->y - EM_BOX_TOP * c.size;
    c.bottom = c.top + c.size;
    c.in_row = show->angle || pen->dx != 1 || !(c.right >= c.left) || c.right - c.left > WIDEST_CELL * c.size;
    return c;
}

/* Adds `next` to the cell if it follows it in one row. */
static bool widen(cell *c, const cell *next) {
    float em = PC_MAX(c->size, next->size);
    if (c->sideways || next->sideways || fabsf(next->top - c->top) > SAME_ROW * em) return false;
    if (next->left < c->left || next->left - c->right > (c->kinds && next->kinds ? NEXT_COLUMN : ROW_GAP) * em)
        return false;
    c->end = next->end;
    c->right = PC_MAX(c->right, next->right);
    c->characters += next->characters;
    c->kinds |= next->kinds;
    c->in_row |= next->in_row || c->right - c->left > WIDEST_CELL * c->size;
    return true;
}

static bool find_cells(finder *f) {
    for (uint32_t i = 0; i < f->drawing->shows.count; i++) {
        cell next = measure(f->drawing, i);
        if (!pc_tick(f->budget, WORK_PER_CELL + next.characters)) return false;
        f->characters += next.characters;
        if (f->cells.count && widen(&f->cells.items[f->cells.count - 1], &next)) continue;
        if (!pc_vector_push(f->budget, &f->cells, next)) return false;
    }
    return true;
}

static bool is_ruby_of(const cell *c, const cell *base) {
    float offset = (centre_of(c) - centre_of(base)) / base->size;
    return c->kinds & KANA && !c->in_row && !base->in_row && c->size <= RUBY_SIZE * base->size &&
           offset >= RUBY_NEAREST && offset <= RUBY_FARTHEST;
}

/* Marks small kana on the right of the text that was drawn just before or just after them. */
static void find_ruby(finder *f) {
    cell *cells = f->cells.items;
    uint32_t count = (uint32_t)f->cells.count;
    for (uint32_t i = 1, base = 0; i < count; i++)
        if (is_ruby_of(&cells[i], &cells[base]))
            cells[i].base = base;
        else
            base = i;
    for (uint32_t i = count - 1, base = i; i-- > 0;)
        if (is_ruby_of(&cells[i], &cells[base]))
            cells[i].base = base;
        else if (cells[i].base == NO_BASE)
            base = i;
}

static bool stands_under(const column *col, const cell *above, const cell *c) {
    float em = PC_MAX(above->size, c->size), gap = c->top - above->bottom;
    bool is_cornered = c->kinds == PUNCTUATION;
    float widest = WIDEST_GAP + (above->kinds == PUNCTUATION ? CORNER_SHIFT : 0);
    return fabsf(centre_of(c) - col->centre) <= (is_cornered ? CORNER_SHIFT : OFF_CENTRE) * em && c->top > above->top &&
           gap >= -CORNER_SHIFT * em && gap <= widest * em;
}

static bool find_columns(finder *f) {
    const cell *above = NULL;
    for (uint32_t i = 0; i < f->cells.count; i++) {
        const cell *c = &f->cells.items[i];
        if (c->in_row) above = NULL;
        if (c->in_row || c->base != NO_BASE) continue;
        if (above && !stands_under(&f->columns.items[f->columns.count - 1], above, c)) above = NULL;
        if (!above && !pc_vector_push(f->budget, &f->columns, (column){.first = i, .top = c->top})) return false;
        column *col = &f->columns.items[f->columns.count - 1];
        if (!col->characters) col->centre = centre_of(c), col->size = c->size;
        col->end = i + 1;
        col->characters += c->characters;
        col->upright += !c->sideways;
        col->kinds |= c->kinds;
        col->steps += above != NULL;
        col->solid_steps += above && c->top - above->bottom <= SOLID_GAP * c->size;
        above = c;
    }
    return true;
}

/* The distance in ems from the column leftwards to `next`. */
static float step_to(const column *col, const column *next) {
    return (col->centre - next->centre) / PC_MAX(col->size, next->size);
}

static bool start_level(const column *col, const column *next) {
    return col->steps && next->steps && fabsf(next->top - col->top) < col->size / 2;
}

/* True if `next` starts level with the column and on its right, as in a table that is drawn column by column. */
static bool precedes_in_table(const column *col, const column *next) {
    return start_level(col, next) && step_to(col, next) < 0;
}

/* True if `next` starts level with the column and close on its left, which no horizontal table does. */
static bool precedes_in_verse(const column *col, const column *next) {
    float step = step_to(col, next);
    return start_level(col, next) && step >= 1 && step <= NEXT_COLUMN &&
           PC_MIN(col->characters, next->characters) >= FEWEST_IN_VERSE;
}

static bool is_beside(const finder *f, const column *col, bool (*precedes)(const column *, const column *)) {
    return (col > f->columns.items && precedes(col - 1, col)) ||
           (col + 1 < f->columns.items + f->columns.count && precedes(col, col + 1));
}

static bool is_running_text(const finder *f, const column *col) {
    if (!(col->kinds & PUNCTUATION) && is_beside(f, col, precedes_in_table)) return false;
    if (2 * col->solid_steps > col->steps) return col->characters >= FEWEST_SOLID;
    bool is_prose = col->kinds & PUNCTUATION || (col->kinds & IDEOGRAPHS && col->kinds & KANA);
    return (is_prose && col->characters >= FEWEST_SPACED) || is_beside(f, col, precedes_in_verse);
}

/* True if `next` is the rest of the column, or the one on its left. */
static bool is_followed_by(const column *col, const column *next) {
    float step = step_to(col, next);
    return step >= -OFF_CENTRE && step <= NEXT_COLUMN;
}

/* Turns the columns that are plainly vertical text, and then their neighbours that are too short to tell. */
static void choose_columns(finder *f) {
    column *columns = f->columns.items;
    size_t count = f->columns.count, vertical = 0;
    for (size_t i = 0; i < count; i++)
        if ((columns[i].turns = is_running_text(f, &columns[i]))) vertical += columns[i].characters;
    for (size_t i = 0; i < count && 2 * vertical < f->characters; i++)
        columns[i].turns &= columns[i].characters >= FEWEST_AMONG_ROWS;
    for (size_t i = 1; i < count; i++)
        columns[i].turns |=
            columns[i - 1].turns && columns[i].characters && is_followed_by(&columns[i - 1], &columns[i]);
    for (size_t i = count; i-- > 1;)
        columns[i - 1].turns |=
            columns[i].turns && columns[i - 1].characters && is_followed_by(&columns[i - 1], &columns[i]);
}

/* The pen like `source` that runs downwards, with this width. */
static uint32_t downward_pen(finder *f, uint32_t source, float width) {
    pc_drawing *drawing = f->drawing;
    pc_pen pen = drawing->pens.items[source];
    pen.style.rotation = QUARTER_TURN;
    pen.dx = pen.spacing = 0, pen.dy = 1;
    pen.ascent = pen.descent = width / 2;
    pen.em = pen.style.size;
    bool is_last = memcmp(&pen, &drawing->pens.items[drawing->pens.count - 1], sizeof pen) == 0;
    return is_last || pc_vector_push(f->budget, &drawing->pens, pen) ? (uint32_t)drawing->pens.count - 1 : source;
}

/* Puts the cell on the line that runs down through `centre`, from `start` on. Its box on the page stays where it is;
 * the glyphs of an upright cell share its height. */
static void turn(finder *f, cell *c, float centre, float start, uint16_t angle) {
    pc_drawing *drawing = f->drawing;
    uint32_t first = first_glyph(drawing, c->first), end = drawing->shows.items[c->end - 1].end;
    float step = (c->bottom - c->top) / (float)(end - first);
    for (uint32_t i = first; i < end && !c->sideways; i++) {
        drawing->glyphs.items[i].left = start + step * (float)(i - first);
        drawing->glyphs.items[i].right = start + step * (float)(i - first + 1);
    }
    for (pc_show_op *show = drawing->shows.items + c->first; show < drawing->shows.items + c->end; show++) {
        show->baseline = -centre;
        show->angle = angle;
        if (c->sideways) continue;
        show->x = centre_of(c), show->y = c->top, show->left = start;
        show->pen = downward_pen(f, show->pen, c->right - c->left);
    }
    c->turned = true;
}

static void turn_column(finder *f, const column *col) {
    const cell *above = NULL;
    for (cell *c = f->cells.items + col->first; c < f->cells.items + col->end; c++) {
        if (c->base != NO_BASE) continue;
        if (above && !c->sideways && !c->kinds) { /* the white around an upright number is no space */
            c->top = PC_MIN(c->top, above->bottom);
            if (c + 1 < f->cells.items + col->end && c[1].base == NO_BASE) c->bottom = PC_MAX(c->bottom, c[1].top);
        }
        bool is_raised = above && c->kinds == PUNCTUATION && c->top < above->bottom;
        turn(f, c, col->centre, is_raised ? above->bottom : c->top, QUARTER_TURN);
        above = c;
    }
}

void pc_turn_vertical_text(pc_assembler *as) {
    if (!has_stacked_characters(as->drawing)) return;
    finder f = {.budget = as->budget, .drawing = as->drawing};
    if (find_cells(&f)) find_ruby(&f);
    if (!pc_stopped(f.budget) && find_columns(&f)) {
        choose_columns(&f);
        for (size_t i = 0; i < f.columns.count; i++)
            if (f.columns.items[i].turns && f.columns.items[i].upright) turn_column(&f, &f.columns.items[i]);
        for (cell *c = f.cells.items; c != PC_END(f.cells); c++)
            if (c->base != NO_BASE && f.cells.items[c->base].turned)
                turn(&f, c, centre_of(c), c->top, QUARTER_TURN + RUBY_TILT);
    }
    pc_vector_free(f.budget, &f.cells);
    pc_vector_free(f.budget, &f.columns);
}
