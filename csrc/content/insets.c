/* Finds the line of text that each inset belongs to, and its place in that line. */
#include "base/sort.h"
#include "content/state.h"

/* All in ems of the text beside the inset. */
static const float MIDDLE_HEIGHT = 0.35f; /* of a line of text, above its baseline */
static const float LINE_REACH = 0.75f;    /* a box that is centred on two lines is this near to both */
static const float OFFSET_COST = 6;       /* text on the inset's own line beats nearer text on the next */
static const float BELOW_COST = 1;        /* of two lines, the first is the label's start */
static const float BEFORE_COST = 0.5f;    /* a label more often follows its box */
static const float WORD_SPACE = 0.3f;
static const float LABEL_REACH = 2;      /* a label stands this near to its box, and a column farther off */
static const float PICTURE_REACH = 1.5f; /* a picture farther from any text is no part of a line */
static const float DROP_CAP_HEIGHT = 1.8f, TALLEST_IN_LINE = 6;
static const float NARROWEST_CHARACTER = 0.4f;
/* In points. */
static const float SEARCH_REACH = 14;                    /* from an inset to the baseline of its line */
static const float SMALLEST_SIZE = 6, LARGEST_SIZE = 72; /* of a picture that is one line of text */
static const float USUAL_SIZE = 10;
enum { NEAREST_INSETS = 64 }; /* in the order of drawing, among which those of the same row are looked for */
enum { MOST_GLYPHS_SEARCHED = 4096, WORK_PER_GLYPH = 4 }; /* for each inset; a few lines hold far fewer */

/* The page's show operators that run along an axis, by quarter turn and then by baseline. */
typedef struct {
    PC_VECTOR(uint64_t) keys;
    size_t starts[5];
} line_index;

/* The glyph nearest to an inset, on one side. */
typedef struct {
    pc_glyph *glyph;
    float gap, cost;
} neighbour;

typedef struct {
    pc_box box; /* the inset's, upright */
    neighbour before, after;
    pc_glyph *printed_box; /* the page's own character for a check box */
    bool is_printed_ticked;
} surroundings;

static const pc_pen *pen_of(const pc_drawing *drawing, const pc_glyph *glyph) {
    return &drawing->pens.items[drawing->shows.items[glyph->show].pen];
}

static bool index_lines(pc_interpreter *in, line_index *index) {
    const pc_show_op *shows = in->drawing.shows.items;
    size_t count = in->drawing.shows.count, end = 0;
    if (!pc_tick(in->budget, 16 * count) || !pc_vector_reserve(in->budget, &index->keys, 2 * count + 1)) return false;
    uint64_t *keys = index->keys.items;
    for (int quarter = 0; quarter < 4; quarter++) {
        size_t start = end;
        for (size_t i = 0; i < count; i++)
            if (shows[i].angle == 90 * quarter) keys[end++] = pc_sort_key(shows[i].baseline, i);
        pc_sort_keys(keys + start, end - start, keys + count);
        index->starts[quarter + 1] = end;
    }
    return true;
}

static size_t first_from(const line_index *index, int quarter, float baseline) {
    size_t low = index->starts[quarter], high = index->starts[quarter + 1];
    uint64_t key = pc_sort_key(baseline, 0);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (index->keys.items[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static pc_box turned_back(pc_box box, int quarter) {
    for (; quarter; quarter--) box = (pc_box){box.y0, -box.x1, box.y1, -box.x0};
    return box;
}

static bool is_tick(uint32_t character) {
    return character == PC_TICKED_CHECK_BOX || character == 0x2612 || character == 0x22A0 ||
           (character >= 0x2713 && character <= 0x2718) || (character >= 0xF0FB && character <= 0xF0FE);
}

static bool is_dingbat_font(const pc_drawing *drawing, const pc_pen *pen) {
    pc_range name = drawing->fonts.items[pen->style.font].name;
    const uint8_t *text = name.length ? drawing->text.items + name.start : NULL;
    size_t length = PC_MIN(name.length, 64u);
    return text && (pc_find_text(text, length, "dings") || pc_find_text(text, length, "Dingbats"));
}

/* True for a square, a circle or a tick, and for a symbol that may be one. */
static bool may_be_box(const pc_drawing *drawing, const pc_glyph *glyph) {
    uint32_t c = pc_character(glyph);
    return c == PC_EMPTY_CHECK_BOX || is_tick(c) || (c >= 0x25A0 && c <= 0x25FF) || (c >= 0x274D && c <= 0x2752) ||
           (c >= 0x2B1B && c <= 0x2B1E) || (c >= 0x1F78E && c <= 0x1F793) || c == 0x26AA || c == 0x2B58 ||
           (c >= 0xE000 && c <= 0xF8FF) || c == 0xFFFD || is_dingbat_font(drawing, pen_of(drawing, glyph));
}

/* Looks at the glyphs of one show operator, if it is on the inset's line. */
static void look_along(const pc_drawing *drawing, const pc_inset *inset, uint32_t index, size_t count,
                       surroundings *around) {
    const pc_show_op *show = &drawing->shows.items[index];
    pc_box box = around->box;
    float size = drawing->pens.items[show->pen].style.size, height = box.y1 - box.y0, x = (box.x0 + box.x1) / 2;
    /* A tall picture is an initial, which belongs to the first line beside it. */
    float middle = box.y0 + (inset->text ? PC_MIN(height, size) : height) / 2;
    float offset = (show->baseline - middle) / size - MIDDLE_HEIGHT;
    if (fabsf(offset) > LINE_REACH) return;
    pc_glyph *glyph = drawing->glyphs.items + (index ? show[-1].end : 0);
    for (; count--; glyph++) {
        if (pc_character(glyph) <= ' ' || pc_character(glyph) == 0xA0) continue;
        float centre = (glyph->left + glyph->right) / 2;
        bool is_under = (centre > box.x0 && centre < box.x1) || (x > glyph->left && x < glyph->right);
        if (!inset->text && is_under && fabsf(offset) * size <= PC_MAX(height, size) / 2 &&
            !(glyph->text & PC_GLYPH_HIDDEN) && may_be_box(drawing, glyph)) {
            around->is_printed_ticked |= is_tick(pc_character(glyph));
            if (around->printed_box) around->printed_box->text += ' ' - pc_character(around->printed_box);
            around->printed_box = glyph;
            continue;
        }
        neighbour *side = centre < x ? &around->before : &around->after;
        float gap = centre < x ? box.x0 - glyph->right : glyph->left - box.x1;
        float cost = gap / size + OFFSET_COST * fabsf(offset) + BELOW_COST * offset;
        if (!side->glyph || cost < side->cost) *side = (neighbour){glyph, gap, cost};
    }
}

static surroundings look_around(pc_interpreter *in, const line_index *index, const pc_inset *inset, pc_box box,
                                int quarter) {
    const pc_show_op *shows = in->drawing.shows.items;
    surroundings around = {.box = box};
    float y = inset->text ? around.box.y0 + SEARCH_REACH : (around.box.y0 + around.box.y1) / 2;
    size_t left = MOST_GLYPHS_SEARCHED;
    for (size_t i = first_from(index, quarter, y - SEARCH_REACH); i < index->starts[quarter + 1] && left; i++) {
        uint32_t show = (uint32_t)index->keys.items[i];
        if (shows[show].baseline > y + 2 * SEARCH_REACH) break;
        size_t count = PC_MIN(left, (size_t)(shows[show].end - (show ? shows[show - 1].end : 0)));
        look_along(&in->drawing, inset, show, count, &around);
        left -= count;
    }
    pc_tick(in->budget, WORK_PER_GLYPH * (MOST_GLYPHS_SEARCHED - left + 16));
    return around;
}

/* A widget may span its label, so that a click on that counts. Its box is then the square at its start. */
static surroundings find_surroundings(pc_interpreter *in, const line_index *index, const pc_inset *inset, int quarter) {
    pc_box box = turned_back(inset->box, quarter);
    surroundings around = look_around(in, index, inset, box, quarter);
    float height = box.y1 - box.y0;
    if (inset->text || around.printed_box || !around.before.glyph || -around.before.gap <= height) return around;
    box.x1 = PC_MIN(box.x1, box.x0 + height);
    return look_around(in, index, inset, box, quarter);
}

static const neighbour *nearest(const surroundings *around, float before_cost) {
    const neighbour *before = &around->before, *after = &around->after;
    return !before->glyph ? after : after->glyph && after->cost <= before->cost + before_cost ? after : before;
}

/* The inset's place on the line of `glyph`. */
static pc_inset_place place_beside(const pc_drawing *drawing, pc_box box, const pc_glyph *glyph) {
    const pc_show_op *show = &drawing->shows.items[glyph->show];
    const pc_style *style = &pen_of(drawing, glyph)->style;
    return (pc_inset_place){box.x0, box.x1, show->baseline, style->size, show->angle, style->font};
}

/* Text beyond another box of the same row is that box's label, and so out of reach. */
static void stop_at_other_boxes(pc_interpreter *in, const pc_inset *inset, surroundings *around, int quarter) {
    size_t own = (size_t)(inset - in->insets.items), end = PC_MIN(own + NEAREST_INSETS, in->insets.count);
    pc_box box = around->box;
    pc_tick(in->budget, 2 * NEAREST_INSETS * WORK_PER_GLYPH);
    for (size_t i = own - PC_MIN(own, (size_t)NEAREST_INSETS); i < end; i++) {
        pc_box other = turned_back(in->insets.items[i].box, quarter);
        float x = (other.x0 + other.x1) / 2, y = (other.y0 + other.y1) / 2;
        if (in->insets.items[i].text || y < box.y0 || y > box.y1) continue;
        if (x < box.x0 && x > box.x0 - around->before.gap) around->before.gap = INFINITY;
        if (x > box.x1 && x < box.x1 + around->after.gap) around->after.gap = INFINITY;
    }
}

static void place_check_box(pc_interpreter *in, const pc_inset *inset, surroundings around, int quarter) {
    pc_drawing *drawing = &in->drawing;
    pc_box box = around.box;
    pc_glyph *printed = around.printed_box;
    const neighbour *label = nearest(&around, BEFORE_COST);
    float size = PC_MIN(USUAL_SIZE, box.y1 - box.y0), baseline = (box.y0 + box.y1) / 2 + MIDDLE_HEIGHT * size;
    pc_inset_place place = {box.x0, box.x1, baseline, size, (uint16_t)(90 * quarter), -1};
    if (label->glyph || printed) place = place_beside(drawing, box, label->glyph ? label->glyph : printed);
    if (printed) {
        pc_page_font *font = &drawing->fonts.items[pen_of(drawing, printed)->style.font];
        font->unmapped -= pc_character(printed) == 0xFFFD && font->unmapped;
        printed->text += ' ' - pc_character(printed);
    }
    /* The mark ends one space from its label, so that the two are one run of text, and no nearer to any other. */
    float space = WORD_SPACE * place.size, reach = LABEL_REACH * place.size, least = NARROWEST_CHARACTER * place.size;
    const neighbour *before = &around.before, *after = &around.after;
    stop_at_other_boxes(in, inset, &around, quarter);
    if (after->glyph && after->gap < (label == after ? reach : space)) place.right = after->glyph->left - space;
    if (before->glyph && before->gap < (label == before ? reach : space)) place.left = before->glyph->right + space;
    if (place.right - place.left < least / 2) { /* the widget lies over text */
        place.left = box.x0 - space - least;
        place.right = box.x0 - space;
    }
    place.font = -1;
    bool ticked = inset->ticked || around.is_printed_ticked;
    pc_place_inset(in, inset, place, &(uint32_t){ticked ? PC_TICKED_CHECK_BOX : PC_EMPTY_CHECK_BOX}, 1);
}

static void place_picture(pc_interpreter *in, const pc_inset *inset, surroundings around, int quarter) {
    const pc_characters *text = &in->characters;
    const neighbour *near = nearest(&around, 0);
    pc_box box = around.box;
    float width = box.x1 - box.x0, height = box.y1 - box.y0;
    float size = near->glyph ? pen_of(&in->drawing, near->glyph)->style.size : 0;
    pc_inset_place place;
    if (near->glyph && fabsf(near->gap) <= PICTURE_REACH * size && height <= TALLEST_IN_LINE * size) {
        place = place_beside(&in->drawing, box, near->glyph);
        if (text->count == 1 && height >= DROP_CAP_HEIGHT * size && near == &around.after)
            place.right = PC_MAX(place.left, near->glyph->left);
    } else {
        size = PC_MIN(height, width / (NARROWEST_CHARACTER * (float)text->count));
        if (height > LARGEST_SIZE || (size < SMALLEST_SIZE && height > 2 * SMALLEST_SIZE)) {
            pc_place_in_box(in, inset->box, true);
            return;
        }
        size = PC_MAX(size, SMALLEST_SIZE);
        float baseline = (box.y0 + box.y1) / 2 + MIDDLE_HEIGHT * size;
        place = (pc_inset_place){box.x0, box.x1, baseline, size, (uint16_t)(90 * quarter), -1};
    }
    pc_place_inset(in, inset, place, text->items, text->count);
}

/* Text without a place ends the text drawn before it, or else starts the page's first. */
static void place_unplaced(pc_interpreter *in, const pc_inset *inset, size_t show_count) {
    const pc_drawing *drawing = &in->drawing;
    pc_inset_place place = {USUAL_SIZE, USUAL_SIZE, USUAL_SIZE, USUAL_SIZE, 0, -1};
    if (in->by_centre) return; /* a clip leaves out the text that would give it a place */
    size_t next = PC_MIN((size_t)inset->next_show, show_count);
    if (show_count) {
        const pc_glyph *glyph = drawing->glyphs.items + (next ? drawing->shows.items[next - 1].end - 1 : 0);
        float x = next ? glyph->right : glyph->left;
        if (drawing->shows.items[glyph->show].angle % 90 == 0)
            place = place_beside(drawing, (pc_box){x, 0, x, 0}, glyph);
    }
    pc_place_inset(in, inset, place, in->characters.items, in->characters.count);
}

/* The quarter turn of most of the text beside an inset is taken to be that of most of the page's. */
static int main_quarter(const line_index *index) {
    int best = 0;
    for (int quarter = 1; quarter < 4; quarter++)
        if (index->starts[quarter + 1] - index->starts[quarter] > index->starts[best + 1] - index->starts[best])
            best = quarter;
    return best;
}

void pc_place_insets(pc_interpreter *in) {
    line_index index = {0};
    if (!in->insets.count || pc_stopped(in->budget)) return;
    size_t show_count = in->drawing.shows.count;
    int quarter = index_lines(in, &index) ? main_quarter(&index) : 0;
    for (size_t i = 0; i < in->insets.count && !pc_stopped(in->budget); i++) {
        const pc_inset *inset = &in->insets.items[i];
        in->mark = (pc_mark){.mcid = inset->mcid, .artifact = inset->artifact};
        in->annotating = inset->annotating;
        in->characters.count = 0;
        if (inset->text && !pc_decode_text_string(in->budget, inset->text, &in->characters)) break;
        if (pc_box_is_empty(inset->box))
            place_unplaced(in, inset, show_count);
        else
            (inset->text ? place_picture : place_check_box)(in, inset, find_surroundings(in, &index, inset, quarter),
                                                            quarter);
    }
    in->mark = (pc_mark){.mcid = -1};
    pc_vector_free(in->budget, &index.keys);
}
