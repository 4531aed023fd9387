#include "python/compat_runs.h"

/* What PyMuPDF reports for the standard faces where the file has no descriptor, by pc_page_font's `face`. */
static const pc_font_reach FACES[] = {
    {0.932f, -0.317f}, {1.007f, -0.393f}, {0.920f, -0.317f}, {0.997f, -0.393f}, {1.075f, -0.299f},
    {1.070f, -0.307f}, {1.070f, -0.284f}, {1.073f, -0.309f}, {1.053f, -0.281f}, {1.044f, -0.341f},
    {0.951f, -0.270f}, {0.972f, -0.324f}, {1.010f, -0.293f}, {0.819f, -0.144f},
};
static const pc_font_reach USUAL_REACH = {0.8f, -0.2f};

/* In ems. PyMuPDF tests a glyph's ink against a clip. Outlines are not read here, so a letter's height stands in. */
static const float LETTER_HEIGHT = 0.65f, SIDE_BEARING = 0.04f;
/* In ems. Level text stands above its baseline; the middle of vertical or mirrored text is closer than this. */
static const float LEAST_RISE = 0.02f;
static const float ROUNDING = 0.002f; /* points; a box that was given back as a clip must not take its neighbours */
static const double RADIANS_PER_DEGREE = 3.14159265358979323846 / 180, NO_SLANT = 1e-6;

typedef struct {
    bool is_set, tests_whole_box;
    pc_box box;
} clip_region;

pc_font_reach pc_reach_of(const pc_page_font *font) {
    if (font->stated_ascent < 0 && font->face < PC_COUNT(FACES)) return FACES[font->face];
    bool is_stated = font->stated_ascent > 0 && isfinite(font->stated_ascent + font->stated_descent);
    return is_stated ? (pc_font_reach){font->stated_ascent, -font->stated_descent} : USUAL_REACH;
}

pc_extent pc_extent_of(const pc_compat_runs *runs, const pc_compat_run *run, pc_box box) {
    if (runs->matrix.a != 1) box = pc_box_transform(box, &runs->matrix);
    if (run->dx == 1) return (pc_extent){box.x0, box.x1};
    /* The box lies around a turned rectangle, which has the same centre and a known height. */
    float height = runs->page->content.fonts[run->span->style.font].height * run->span->style.size;
    float cosine = fabsf(run->dx), sine = fabsf(run->dy);
    float length =
        cosine > sine ? (box.x1 - box.x0 - height * sine) / cosine : (box.y1 - box.y0 - height * cosine) / sine;
    float middle = ((box.x0 + box.x1) * run->dx + (box.y0 + box.y1) * run->dy) / 2, half = PC_MAX(length, 0) / 2;
    return (pc_extent){middle - half, middle + half};
}

static void set_direction(pc_compat_run *run, const pc_matrix *m, float degrees) {
    double x = degrees ? cos(degrees * RADIANS_PER_DEGREE) : 1, y = degrees ? sin(degrees * RADIANS_PER_DEGREE) : 0;
    double dx = x * m->a + y * m->c, dy = x * m->b + y * m->d;
    run->dx = fabs(dx) < NO_SLANT ? 0 : (float)dx;
    run->dy = fabs(dy) < NO_SLANT ? 0 : (float)dy;
}

static void place(const pc_compat_runs *runs, pc_compat_run *run) {
    const pc_matrix *m = &runs->matrix;
    const pc_piece *span = run->span;
    set_direction(run, m, span->style.rotation);
    double x = span->x * m->a + span->y * m->c + m->e, y = span->x * m->b + span->y * m->d + m->f;
    run->baseline = (float)(y * run->dx - x * run->dy);
    run->extent = pc_extent_of(runs, run, span->box);

    pc_box box = pc_box_transform(span->box, m);
    float size = span->style.size;
    float rise = run->baseline - ((box.y0 + box.y1) * run->dx - (box.x0 + box.x1) * run->dy) / 2;
    if (rise < LEAST_RISE * size && (run->dx == 0 || run->dy == 0)) {
        float half = (run->dx == 0 ? box.x1 - box.x0 : box.y1 - box.y0) / 2;
        run->above = half + rise, run->below = half - rise;
        run->is_vertical = run->dx == 0 && rise > -LEAST_RISE * size;
        return;
    }
    pc_font_reach reach = pc_reach_of(&runs->page->content.fonts[span->style.font]);
    float scale = size / PC_MIN(reach.ascender - reach.descender, 1); /* no box is lower than an em */
    run->above = reach.ascender * scale, run->below = -reach.descender * scale;
}

static bool is_in_clip(const pc_compat_run *run, pc_extent extent, const clip_region *clip) {
    pc_compat_run ink = *run;
    if (!clip->tests_whole_box && !run->is_vertical) {
        float size = run->span->style.size, bearing = PC_MIN(SIDE_BEARING * size, (extent.to - extent.from) / 2);
        ink.above = PC_MIN(run->above, LETTER_HEIGHT * size), ink.below = run->below > run->above ? run->below : 0;
        extent = (pc_extent){extent.from + bearing, extent.to - bearing};
    }
    pc_box box = pc_run_box(&ink, extent), region = clip->box;
    return region.x0 < region.x1 && region.y0 < region.y1 && box.x0 + ROUNDING < region.x1 &&
           box.x1 - ROUNDING > region.x0 && box.y0 + ROUNDING < region.y1 && box.y1 - ROUNDING > region.y0;
}

static pc_compat_run *add_run(pc_compat_runs *runs, const pc_compat_run *run, pc_run_start *starts) {
    pc_compat_run *added = &runs->items[runs->count++];
    *added = *run;
    added->starts = *starts;
    *starts = PC_STARTS_NOTHING;
    return added;
}

/* Adds each stretch of the run's characters that reaches into the clip. */
static void add_clipped(pc_compat_runs *runs, const pc_compat_run *run, const clip_region *clip, pc_run_start *starts) {
    pc_compat_run *part = NULL;
    uint32_t offset = run->text.start, stop = offset + run->text.length;
    for (uint32_t i = run->chars.start; i < run->chars.start + run->chars.length; i++) {
        const pc_char *c = &runs->page->content.chars[i];
        uint32_t size = PC_MIN(pc_utf8_size(c->character), stop - offset);
        pc_extent extent = pc_extent_of(runs, run, c->box);
        if (!is_in_clip(run, extent, clip)) {
            part = NULL;
        } else if (part) {
            part->text.length += size, part->chars.length++;
            part->extent = (pc_extent){PC_MIN(part->extent.from, extent.from), PC_MAX(part->extent.to, extent.to)};
        } else {
            part = add_run(runs, run, starts);
            part->text = (pc_range){offset, size}, part->chars = (pc_range){i, 1}, part->extent = extent;
        }
        offset += size;
    }
}

static void add_segment(pc_compat_runs *runs, const pc_segment *segment, const clip_region *clip,
                        pc_run_start *starts) {
    const pc_page_content *content = &runs->page->content;
    if (!content->spans_count) add_run(runs, &(pc_compat_run){.text = segment->text}, starts);
    pc_range chars = segment->chars;
    for (uint32_t i = 0; i < segment->spans.length; i++) {
        const pc_piece *span = &content->spans[segment->spans.start + i];
        const uint8_t *text = content->text + span->text.start;
        uint32_t count = chars.length ? PC_MIN(pc_utf8_count(text, span->text.length), chars.length) : 0;
        pc_compat_run run = {.text = span->text, .chars = {chars.start, count}, .span = span, .segment = segment};
        chars.start += count, chars.length -= count;
        place(runs, &run);
        /* The engine's box leaves out the space that ends a span. */
        if (i + 1 < segment->spans.length && !segment->right_to_left && span->text.length &&
            text[span->text.length - 1] == ' ')
            run.extent.to = PC_MAX(run.extent.to, pc_extent_of(runs, &run, span[1].box).from);
        if (clip->is_set)
            add_clipped(runs, &run, clip, starts);
        else
            add_run(runs, &run, starts);
    }
}

static bool add_flow(pc_compat_runs *runs, const int32_t *flow, size_t count, const clip_region *clip) {
    size_t most = 0;
    for (size_t i = 0; i < count; i++) {
        const pc_segment *segment = pc_segment_at(runs->page, flow[i]);
        if (segment) most += 1 + segment->spans.length + (clip->is_set ? segment->chars.length / 2 : 0);
    }
    if (!(runs->items = PyMem_Malloc(most * sizeof *runs->items))) return PyErr_NoMemory();
    pc_run_start starts = PC_STARTS_BLOCK;
    const pc_segment *before = NULL;
    for (size_t i = 0; i < count; i++) {
        const pc_segment *segment = pc_segment_at(runs->page, flow[i]);
        if (segment) {
            bool touches = before && pc_segments_touch(runs->page, before, segment);
            if (!touches && starts == PC_STARTS_NOTHING) starts = PC_STARTS_LINE;
            add_segment(runs, segment, clip, &starts);
        } else if (flow[i] != PC_END_OF_LINE) {
            starts = PC_STARTS_BLOCK;
        }
        before = segment;
    }
    return true;
}

bool pc_read_compat_runs(pc_compat_runs *runs, PyObject *page, PyObject *view, uint32_t needed_parts) {
    *runs = (pc_compat_runs){.page = (pc_page_data *)page};
    pc_matrix *m = &runs->matrix;
    PyObject *list, *corners;
    int tests_whole_box;
    if (!PyArg_ParseTuple(view, "O(dddddd)Op", &list, &m->a, &m->b, &m->c, &m->d, &m->e, &m->f, &corners,
                          &tests_whole_box))
        return false;
    clip_region clip = {.is_set = corners != Py_None, .tests_whole_box = tests_whole_box};
    if (clip.is_set && !PyArg_Parse(corners, "(ffff)", &clip.box.x0, &clip.box.y0, &clip.box.x1, &clip.box.y1))
        return false;
    if (clip.is_set) needed_parts |= PC_READ_SPANS | PC_READ_CHARS;
    const pc_page_content *content = &runs->page->content;
    if (content->segments_count && ((needed_parts & PC_READ_SPANS && !content->spans_count) ||
                                    (needed_parts & PC_READ_CHARS && !content->chars_count)))
        return PyErr_Format(PyExc_ValueError, "the page was read without its spans or characters");
    size_t count;
    int32_t *flow = pc_read_ids(runs->page, list, true, &count);
    bool is_done = flow && add_flow(runs, flow, count, &clip);
    PyMem_Free(flow);
    return is_done;
}

size_t pc_end_of(const pc_compat_runs *runs, size_t first, pc_run_start unit) {
    size_t end = first + 1;
    while (end < runs->count && runs->items[end].starts < unit) end++;
    return end;
}

pc_box pc_box_of_runs(const pc_compat_runs *runs, size_t first, size_t end) {
    pc_box box = PC_EMPTY_BOX;
    for (size_t i = first; i < end; i++) box = pc_box_union(box, pc_run_box(&runs->items[i], runs->items[i].extent));
    return box;
}
