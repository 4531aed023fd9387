/* Drops the glyphs behind the characters that a request leaves out. One character may stand for several glyphs: its
 * own, the copies that make it bold, and an accent. They are found by their place. */
#include "base/sort.h"
#include "text/assembler.h"

static const float ROW_HEIGHT = 8;   /* points; characters are sorted into rows of this height, and then by x */
static const float FARTHEST = 24;    /* points between the centres of a character and of a glyph that it stands for */
static const float ROUNDING = 0.01f; /* points; the boxes of a request are rounded */
static const float COPY_SIZE_SHARE = 0.1f;
enum { ROW_BITS = 13, X_BITS = 19, STEPS_PER_POINT = 32 };
enum { MOST_NEIGHBOURS = 128 }; /* on either side of a glyph; more are a pile on one spot */

typedef struct {
    const pc_left_out_char *chars;
    const uint64_t *keys; /* the row and x of each character's centre, above its index; sorted */
    size_t count;
} index_by_place;

static float centre_x(pc_box box) {
    return (box.x0 + box.x1) / 2;
}

static float centre_y(pc_box box) {
    return (box.y0 + box.y1) / 2;
}

static uint64_t step_at(float steps, unsigned bits) {
    return steps > 0 ? (uint64_t)PC_MIN(steps, (float)((1u << bits) - 1)) : 0;
}

static uint64_t row_at(float y) {
    return step_at(y / ROW_HEIGHT, ROW_BITS);
}

static uint64_t key_at(uint64_t row, float x) {
    return (row << X_BITS | step_at(x * STEPS_PER_POINT, X_BITS)) << 32;
}

static bool holds_centre(pc_box box, pc_box other) {
    float x = centre_x(other), y = centre_y(other);
    return pc_box_meets(box, (pc_box){x - ROUNDING, y - ROUNDING, x + ROUNDING, y + ROUNDING});
}

static bool stands_for(const pc_left_out_char *c, uint32_t character, uint32_t run_id, pc_box box) {
    if (!holds_centre(c->box, box)) return false;
    if (c->character > 0x7F && c->character != character && pc_combining_form(character)) return true;
    if (!holds_centre(box, c->box)) return false;
    float height = box.y1 - box.y0;
    return c->run_id == run_id ||
           (c->character == character && fabsf(c->box.y1 - c->box.y0 - height) <= COPY_SIZE_SHARE * height);
}

static bool is_left_out(const index_by_place *index, const pc_drawing *drawing, const pc_glyph *glyph) {
    const pc_show_op *show = &drawing->shows.items[glyph->show];
    const pc_pen *pen = &drawing->pens.items[show->pen];
    pc_box box = pc_show_box(show, pen, glyph->left, glyph->right);
    float x = centre_x(box), y = centre_y(box), reach = PC_MIN(pen->style.size / 2, FARTHEST) + ROUNDING;
    for (uint64_t row = row_at(y - reach); row <= row_at(y + reach); row++) {
        uint64_t least = key_at(row, x - reach), own = key_at(row, x), most = key_at(row, x + reach) | UINT32_MAX;
        size_t at = 0;
        for (size_t high = index->count; at < high;) {
            size_t middle = at + (high - at) / 2;
            index->keys[middle] < own ? (at = middle + 1) : (high = middle);
        }
        for (size_t i = at; i < PC_MIN(index->count, at + MOST_NEIGHBOURS) && index->keys[i] <= most; i++)
            if (stands_for(&index->chars[(uint32_t)index->keys[i]], pc_character(glyph), show->id, box)) return true;
        for (size_t i = at; i-- > 0 && at - i <= MOST_NEIGHBOURS && index->keys[i] >= least;)
            if (stands_for(&index->chars[(uint32_t)index->keys[i]], pc_character(glyph), show->id, box)) return true;
    }
    return false;
}

void pc_leave_out_glyphs(pc_assembler *as, pc_drawing *drawing, const pc_page_request *request) {
    size_t count = request->left_out_char_count;
    uint64_t *keys = count ? pc_take_keys(as, count) : NULL;
    if (!keys) return;
    for (size_t i = 0; i < count; i++) {
        pc_box box = request->left_out_chars[i].box;
        keys[i] = key_at(row_at(centre_y(box)), centre_x(box)) | i;
    }
    pc_sort_keys(keys, count, keys + count);
    index_by_place index = {request->left_out_chars, keys, count};
    uint32_t kept = 0, kept_shows = 0, next = 0;
    for (size_t i = 0; i < drawing->shows.count; i++) {
        pc_show_op show = drawing->shows.items[i];
        uint32_t first = kept;
        for (; next < show.end; next++) {
            pc_glyph glyph = drawing->glyphs.items[next];
            if (pc_tick(as->budget, MOST_NEIGHBOURS) && is_left_out(&index, drawing, &glyph)) continue;
            glyph.show = kept_shows;
            drawing->glyphs.items[kept++] = glyph;
        }
        show.end = kept;
        if (kept > first) drawing->shows.items[kept_shows++] = show;
    }
    drawing->glyphs.count = kept, drawing->shows.count = kept_shows;
}
