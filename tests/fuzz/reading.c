#include "reading.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Small, so that a run of the fuzzer stays short. */
enum { MOST_PAGES = 3, MOST_IMAGES = 4, MOST_OBJECTS = 24, MOST_PIXELS = 1 << 16 };

bool reading_succeeded(reading *r, pc_status status) {
    if (status != PC_ERROR_FORMAT && r->status == PC_OK) r->status = status;
    return status == PC_OK;
}

void reading_digest(reading *r, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) r->digest = r->digest * 31 + ((const uint8_t *)data)[i];
}

static bool lies_within(pc_range range, size_t count) {
    return !range.length || (uint64_t)range.start + range.length <= count;
}

static bool is_color(const pc_page_content *page, int32_t color) {
    return color == -1 || (size_t)color < page->colors_count;
}

static void check_box(reading *r, pc_box box) {
    assert(isfinite(box.x0) && isfinite(box.y0) && isfinite(box.x1) && isfinite(box.y1));
    reading_digest(r, &box, sizeof box);
}

static void check_style(const pc_page_content *page, const pc_style *style) {
    assert(style->font < page->fonts_count && is_color(page, style->fill) && is_color(page, style->stroke));
    assert(isfinite(style->size) && style->size > 0 && isfinite(style->rotation));
}

static void check_pieces(reading *r, const pc_page_content *page, const pc_piece *pieces, size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert(lies_within(pieces[i].text, page->text_count) && isfinite(pieces[i].baseline_shift));
        check_box(r, pieces[i].box);
        check_style(page, &pieces[i].style);
    }
}

/* Python indexes with these numbers unchecked, and JSON has no way to write one that is not finite. */
static void check_text(reading *r, const pc_page_content *page) {
    reading_digest(r, page->text, page->text_count);
    for (size_t i = 0; i < page->fonts_count; i++)
        assert(lies_within(page->fonts[i].name, page->text_count) &&
               lies_within(page->fonts[i].resource_name, page->text_count));
    for (size_t i = 0; i < page->segments_count; i++) {
        const pc_segment *segment = &page->segments[i];
        assert(lies_within(segment->text, page->text_count) && lies_within(segment->words, page->words_count));
        assert(lies_within(segment->spans, page->spans_count) && lies_within(segment->chars, page->chars_count));
        assert(isfinite(segment->left) && isfinite(segment->right) && isfinite(segment->baseline));
        assert(segment->drawn < page->segments_count && segment->angle < 360);
        check_box(r, segment->box);
        check_style(page, &segment->style);
    }
    check_pieces(r, page, page->words, page->words_count);
    check_pieces(r, page, page->spans, page->spans_count);
    for (size_t i = 0; i < page->chars_count; i++) {
        const pc_char *c = &page->chars[i];
        assert(c->character <= 0x10FFFF && c->font < page->fonts_count && isfinite(c->size));
        assert(is_color(page, c->fill) && is_color(page, c->stroke));
        check_box(r, c->box);
    }
}

static void check_drawing(reading *r, const pc_page_content *page) {
    for (size_t i = 0; i < page->colors_count; i++) {
        const pc_color *c = &page->colors[i];
        assert(c->red >= 0 && c->red <= 1 && c->green >= 0 && c->green <= 1 && c->blue >= 0 && c->blue <= 1);
    }
    for (size_t i = 0; i < page->shapes_count; i++) {
        const pc_shape *shape = &page->shapes[i];
        assert(lies_within(shape->points, page->points_count) && isfinite(shape->line_width));
        assert(is_color(page, shape->fill) && is_color(page, shape->stroke));
        check_box(r, shape->box);
        for (uint32_t j = shape->points.start; j < shape->points.start + shape->points.length; j++)
            assert(isfinite(page->points[j].x) && isfinite(page->points[j].y));
    }
    for (size_t i = 0; i < page->paths_count; i++) {
        const pc_painted_path *path = &page->paths[i];
        assert(lies_within(path->steps, page->steps_count) && lies_within(path->dashes, page->dashes_count));
        assert(is_color(page, path->fill) && is_color(page, path->stroke) && path->cap <= 2 && path->join <= 2);
        check_box(r, path->box);
        for (uint32_t j = path->steps.start; j < path->steps.start + path->steps.length; j++)
            assert(isfinite(page->steps[j].x) && isfinite(page->steps[j].y) && page->steps[j].verb <= PC_VERB_CLOSE);
    }
    for (size_t i = 0; i < page->images_count; i++) {
        assert(lies_within(page->images[i].source, page->text_count));
        check_box(r, page->images[i].box);
    }
}

void read_image(reading *r, pc_image_source source) {
    pc_image_info info;
    pc_bytes coded;
    pc_raster pixels;
    source.max_pixels = MOST_PIXELS;
    if (!reading_succeeded(r, pc_image_describe(r->doc, r->seconds, &source, &info, &coded))) return;
    reading_digest(r, coded.data, coded.size);
    /* These stand in for what Pillow would make of coded data, and for a mask. */
    static const uint8_t SAMPLES[3 * 2 * 4] = {0, 255, 1, 128, 7, 200};
    uint32_t channels = info.components >= 1 && info.components <= 4 ? info.components : 3;
    pc_raster samples = {3, 2, channels, {SAMPLES, 3 * 2 * channels}}, mask = {2, 3, 1, {SAMPLES, 2 * 3}};
    if (!reading_succeeded(r, pc_image_decode(r->doc, r->seconds, &source, info.coding ? &samples : NULL,
                                              info.mask ? &mask : NULL, &pixels)))
        return;
    assert(pixels.bytes.size == (size_t)pixels.width * pixels.height * pixels.channels);
    reading_digest(r, pixels.bytes.data, pixels.bytes.size);
}

/* The page's content ends with the next call, so its images are copied first. */
static void read_images(reading *r, uint32_t index, const pc_page_content *page) {
    pc_image_source sources[MOST_IMAGES];
    size_t count = 0;
    for (; count < page->images_count && count < MOST_IMAGES; count++) {
        const pc_drawn_image *image = &page->images[count];
        size_t size = image->source.length;
        uint8_t *copy = size ? memcpy(malloc(size), page->text + image->source.start, size) : NULL;
        sources[count] = (pc_image_source){image->object_number, {copy, size}, index, image->owner, 0};
    }
    for (size_t i = 0; i < count; i++) {
        read_image(r, sources[i]);
        free((void *)sources[i].inline_source.data);
    }
}

void read_page(reading *r, uint32_t index, const pc_page_request *request) {
    pc_page_content page;
    if (!reading_succeeded(r, pc_page_read(r->doc, r->seconds, index, request, &page))) return;
    assert(isfinite(page.frame.width) && isfinite(page.frame.height));
    check_text(r, &page);
    check_drawing(r, &page);
    lay_out(&page);
    if (request->parts & PC_READ_SHAPES) read_images(r, index, &page);
}

static pc_sink_reply take_page(uintptr_t context, uint32_t index, const pc_page_content *page) {
    reading *r = (reading *)context;
    assert(index == r->taken_pages++);
    check_text(r, page);
    return PC_SINK_HAS_ROOM;
}

const pc_callbacks READING_CALLBACKS = {.take_page = take_page};

/* A call may end before its last page. */
static void read_in_bulk(reading *r, uint32_t count) {
    pc_page_request request = {.parts = PC_READ_SEGMENTS, .word_margin = 0.14f};
    for (r->taken_pages = 0; r->taken_pages < count;) {
        uint32_t first = r->taken_pages;
        if (!reading_succeeded(r, pc_pages_read(r->doc, r->seconds, first, count - first, &request))) return;
        assert(first < r->taken_pages && r->taken_pages <= count);
    }
}

void read_formulas(reading *r, uint32_t index) {
    static const uint32_t LETTERS[] = {'w', 'o', 'r', 'd'};
    enum { MOST_FOLDS = 8, SYMBOLS_IN_FOLD = 3 };
    pc_page_content page;
    if (!reading_succeeded(
            r, pc_page_read(r->doc, r->seconds, index, &(pc_page_request){.parts = PC_READ_SYMBOLS}, &page)))
        return;
    pc_fold folds[MOST_FOLDS];
    pc_box rules[MOST_FOLDS];
    pc_page_request request = {EVERY_PART, 0.14f, .placed_characters = LETTERS, .folds = folds, .folded_rules = rules};
    for (size_t i = 0; i < page.symbols_count; i++) {
        const pc_symbol *symbol = &page.symbols[i];
        assert(lies_within(symbol->text, page.text_count) && symbol->first <= symbol->end);
        assert(!symbol->text.length || symbol->font < page.fonts_count);
        if (!symbol->end && request.folded_rule_count < MOST_FOLDS) rules[request.folded_rule_count++] = symbol->box;
        if (!symbol->text.length || i % SYMBOLS_IN_FOLD || request.fold_count == MOST_FOLDS) continue;
        folds[request.fold_count] = (pc_fold){symbol->first, symbol->end,  symbol->box, symbol->baseline,
                                              symbol->size,  symbol->font, 0,           request.fold_count % 5};
        request.fold_count++;
    }
    if (!request.fold_count) return;
    reading interpreted = {0}, kept = {0};
    if (!reading_succeeded(r, pc_page_read(r->doc, r->seconds, index, &request, &page))) return;
    check_text(&interpreted, &page);
    pc_page_request whole = {.parts = EVERY_PART, .word_margin = 0.14f};
    if (!reading_succeeded(r, pc_page_read(r->doc, r->seconds, index, &whole, &page)) ||
        !reading_succeeded(r, pc_page_read(r->doc, r->seconds, index, &request, &page)))
        return;
    check_text(&kept, &page);
    assert(kept.digest == interpreted.digest);
    reading_digest(r, &kept.digest, sizeof kept.digest);
}

void read_part(reading *r, uint32_t index) {
    enum { MOST_LEFT_OUT = 64, STEP = 3 };
    static const uint32_t ORDERS[] = {0, 2, 3};
    pc_page_content page;
    pc_page_request request = {.parts = EVERY_PART, .word_margin = 0.14f};
    if (!reading_succeeded(r, pc_page_read(r->doc, r->seconds, index, &request, &page))) return;
    pc_left_out_char chars[MOST_LEFT_OUT];
    for (size_t i = 0; i < page.chars_count && request.left_out_char_count < MOST_LEFT_OUT; i += STEP)
        chars[request.left_out_char_count++] =
            (pc_left_out_char){page.chars[i].character, page.chars[i].run_id, page.chars[i].box};
    request.left_out_chars = chars;
    request.left_out_paths = request.left_out_images = ORDERS;
    request.left_out_path_count = request.left_out_image_count = sizeof ORDERS / sizeof *ORDERS;
    request.has_clip = true, request.clip = (pc_box){5, 5, 400, 780};
    read_page(r, index, &request);
}

static void take_bytes(reading *r, pc_status status, const pc_bytes *bytes) {
    if (reading_succeeded(r, status)) reading_digest(r, bytes->data, bytes->size);
}

void read_object(reading *r, uint32_t number) {
    pc_bytes bytes;
    take_bytes(r, pc_graph_read(r->doc, r->seconds, PC_START_OBJECT, number, "", &bytes), &bytes);
    take_bytes(r, pc_graph_read_stream(r->doc, r->seconds, number, &bytes), &bytes);
}

static void read_structure(reading *r, uint32_t most_rows, const char *roles) {
    pc_structure tree = {0};
    pc_status status = pc_read_structure(r->doc, r->seconds, most_rows, roles, &tree);
    take_bytes(r, status, &tree.contents);
    if (status == PC_OK) take_bytes(r, status, &tree.text);
}

void read_document(reading *r, uint32_t page_count) {
    static const char FOLLOWED[] = " Info Root Pages Kids Names AcroForm Fields StructTreeRoot K Annots ";
    pc_bytes bytes;
    for (uint32_t i = 0; i < page_count && i < MOST_PAGES; i++) {
        read_page(r, i, &(pc_page_request){.parts = PC_READ_SEGMENTS, .word_margin = 0.14f});
        read_page(r, i, &(pc_page_request){.parts = EVERY_PART, .word_margin = 0.14f});
        read_formulas(r, i);
        read_part(r, i);
        take_bytes(r, pc_read_links(r->doc, r->seconds, i, false, &bytes), &bytes);
        take_bytes(r, pc_read_links(r->doc, r->seconds, i, true, &bytes), &bytes);
        take_bytes(r, pc_graph_read(r->doc, r->seconds, PC_START_PAGE, i, FOLLOWED, &bytes), &bytes);
    }
    read_in_bulk(r, page_count < MOST_PAGES ? page_count : MOST_PAGES);
    take_bytes(r, pc_read_outline(r->doc, r->seconds, &bytes), &bytes);
    read_structure(r, UINT32_MAX, NULL);
    read_structure(r, 2, " H1 Figure ");
    take_bytes(r, pc_graph_page_numbers(r->doc, r->seconds, &bytes), &bytes);
    take_bytes(r, pc_graph_read(r->doc, r->seconds, PC_START_TRAILER, 0, FOLLOWED, &bytes), &bytes);
    for (uint32_t number = 1; number <= MOST_OBJECTS; number++) read_object(r, number);
}
