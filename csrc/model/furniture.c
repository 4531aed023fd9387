/* The features of a segment near an edge of the page that tell whether it is furniture, from its own page alone.
 *
 * Boxes are seen from that edge: y is the distance from it, and x runs along it. A row is the segments at about one
 * distance, and an island is the rows up to a wide band of white. Distances are in ems of the page's usual text. */
#include <string.h>

#include "base/ascii.h"
#include "base/geometry.h"
#include "base/sort.h"
#include "kernel/span_flags.h"
#include "model/model.h"

static const float MARGIN_SHARE = 0.16f, SIDE_SHARE = 0.2f; /* of the page; no furniture reaches farther in */
static const float ISLAND_GAP = 1.1f, LEAST_WHITE = 0.7f, SAME_BASELINE = 0.03f; /* ems */
static const float CORNER_SHARE = 0.1f; /* of the page's height; text so near the top or foot is not at a side */
enum {
    PROSE_WORDS = 10,
    MOST_ROWS = 5,
    MOST_SEGMENTS = 48,
    MOST_READ_SEGMENTS = 16,
    MOST_COMPARED = 400,
    LARGEST_SIZE = 64,
    LONGEST_SEARCHED = 120,
    LONGEST_WORD = 12
};
enum { IS_SEARCHED = 1, HAS_RUNNING_WORD = 2, HAS_CONTENT_WORD = 4 };

/* In lower case and in alphabetical order. */
typedef char listed_word[LONGEST_WORD + 1];
static const listed_word RUNNING_WORDS[] = {
    "al",         "annual",  "arxiv",   "bericht", "chapter", "confidential", "contents",    "copyright", "doi",
    "downloaded", "draft",   "edition", "guide",   "http",    "https",        "informe",     "isbn",      "issn",
    "issue",      "journal", "manual",  "page",    "pagina",  "preprint",     "proceedings", "rapport",   "report",
    "rev",        "rights",  "seite",   "version", "vol",     "volume",       "www"};
static const listed_word CONTENT_WORDS[] = {
    "account", "amount",   "balance",  "continued", "dear",      "due",    "factura",   "facture",
    "fax",     "fig",      "figure",   "iban",      "invoice",   "note",   "notes",     "order",
    "phone",   "rechnung", "road",     "see",       "signature", "signed", "sincerely", "source",
    "sources", "street",   "subtotal", "table",     "tel",       "total",  "totals",    "vat"};

typedef struct {
    const pc_upright_page *page;
    pc_artwork artwork;
    pc_box *boxes, *seen; /* of each segment: upright, and from the edge */
    uint64_t *keys;       /* the segments by their distance from the edge */
    uint8_t *words;       /* of each segment: HAS_... */
    size_t count;
    pc_page_edge edge;
    pc_box frame, text; /* from the edge: the page, and the long lines on it */
    pc_type_style body;
    float largest_size, characters;
} view;

/* Segments from `first` to `end` of the keys. */
typedef struct {
    size_t first, end;
    float near, far, left, right, characters, largest_size, white_inside, white_outside;
    uint32_t rows, numbers, running_words, content_words, sentences;
} group;

PC_INLINE pc_box seen_from(pc_page_edge edge, pc_box page, pc_box b) {
    switch (edge) {
    case PC_EDGE_TOP: return (pc_box){b.x0 - page.x0, b.y0 - page.y0, b.x1 - page.x0, b.y1 - page.y0};
    case PC_EDGE_BOTTOM: return (pc_box){b.x0 - page.x0, page.y1 - b.y1, b.x1 - page.x0, page.y1 - b.y0};
    case PC_EDGE_START: return (pc_box){b.y0 - page.y0, b.x0 - page.x0, b.y1 - page.y0, b.x1 - page.x0};
    default: return (pc_box){b.y0 - page.y0, page.x1 - b.x1, b.y1 - page.y0, page.x1 - b.x0};
    }
}

static const pc_segment *segment_at(const view *v, size_t rank) {
    return &v->page->content->segments[(uint32_t)v->keys[rank]];
}

static pc_box box_at(const view *v, size_t rank) {
    return v->seen[(uint32_t)v->keys[rank]];
}

static bool is_listed(const listed_word word, const listed_word *words, size_t count) {
    const listed_word *end = words + count;
    while (words < end && **words < *word) words++;
    for (; words < end && **words == *word; words++)
        if (!memcmp(*words, word, sizeof *words)) return true;
    return false;
}

static uint8_t kinds_of_words(const uint8_t *text, size_t length) {
    uint8_t kinds = 0;
    for (size_t at = 0, size; at < length; at++) {
        listed_word word = {0};
        for (size = 0; at < length && pc_is_letter(text[at]); at++)
            if (size++ < LONGEST_WORD) word[size - 1] = (char)(text[at] | 0x20);
        if (size < 2 || size > LONGEST_WORD) continue;
        kinds |= (is_listed(word, RUNNING_WORDS, PC_COUNT(RUNNING_WORDS)) ? HAS_RUNNING_WORD : 0) |
                 (is_listed(word, CONTENT_WORDS, PC_COUNT(CONTENT_WORDS)) ? HAS_CONTENT_WORD : 0);
    }
    return kinds;
}

static bool has_words(const view *v, const pc_segment *segment, uint8_t kind) {
    uint8_t *known = &v->words[segment - v->page->content->segments];
    if (!*known) {
        const uint8_t *text = v->page->content->text + segment->text.start;
        size_t length = PC_MIN(segment->text.length, (uint32_t)LONGEST_SEARCHED);
        *known = IS_SEARCHED | kinds_of_words(text, length);
    }
    return *known & kind;
}

static pc_wording wording_of(const view *v, const pc_segment *segment) {
    pc_wording wording = {0};
    pc_read_wording(&wording, v->page->content->text + segment->text.start, segment->text.length);
    return wording;
}

/* The most digits in a row at either end of the text, if they stand alone there. */
static float outer_number(const view *v, const pc_segment *segment) {
    const uint8_t *text = v->page->content->text + segment->text.start;
    size_t length = segment->text.length, first = 0, last = 0;
    while (first < length && (uint8_t)(text[first] - '0') < 10) first++;
    while (last < length && (uint8_t)(text[length - 1 - last] - '0') < 10) last++;
    first = first == length || text[first] == ' ' ? first : 0;
    last = last == length || text[length - 1 - last] == ' ' ? last : 0;
    return (float)(first && last ? PC_MIN(first, last) : first + last);
}

static bool has_year(const view *v, const pc_segment *segment) {
    const uint8_t *text = v->page->content->text + segment->text.start;
    for (size_t i = 0, digits = 0; i <= segment->text.length; i++) {
        bool is_digit = i < segment->text.length && (uint8_t)(text[i] - '0') < 10;
        if (!is_digit && digits == 4 && (!memcmp(text + i - 4, "20", 2) || !memcmp(text + i - 4, "19", 2))) return true;
        digits = is_digit ? digits + 1 : 0;
    }
    return false;
}

/* Gathers the segments from `first` on, up to white of more than `white` points. */
static group gather(const view *v, size_t first, float reached, float white) {
    pc_box box = box_at(v, first);
    group g = {first,
               first,
               box.y0,
               box.y1,
               box.x0,
               box.x1,
               .white_outside = box.y0 - reached,
               .white_inside = PC_FAR * v->body.size};
    for (float row_end = -1; g.end < v->count; g.end++) {
        box = box_at(v, g.end);
        if (g.end > first && box.y0 - g.far > white) {
            g.white_inside = box.y0 - g.far;
            break;
        }
        const pc_segment *segment = segment_at(v, g.end);
        if (box.y0 > row_end) g.rows++, row_end = (box.y0 + box.y1) / 2;
        g.far = PC_MAX(g.far, box.y1), g.left = PC_MIN(g.left, box.x0), g.right = PC_MAX(g.right, box.x1);
        g.characters += (float)segment->text.length;
        g.largest_size = PC_MAX(g.largest_size, segment->style.size);
    }
    return g;
}

static void count_words(const view *v, group *g) {
    for (size_t i = g->first; i < g->end && g->end - g->first <= MOST_READ_SEGMENTS; i++) {
        const pc_segment *segment = segment_at(v, i);
        float digits = outer_number(v, segment);
        g->numbers += digits > 0 && digits < 4;
        g->running_words += has_words(v, segment, HAS_RUNNING_WORD);
        g->content_words += has_words(v, segment, HAS_CONTENT_WORD);
        g->sentences += v->page->content->text[segment->text.start + segment->text.length - 1] == '.';
    }
}

static void put_group(const view *v, const group *g, const char *const *names, pc_features *f) {
    float em = v->body.size;
    const float values[] = {(float)(g->end - g->first),
                            (float)g->rows,
                            g->characters,
                            g->far / v->frame.y1,
                            (g->right - g->left) / v->frame.x1,
                            g->largest_size / em,
                            g->white_inside / em,
                            (float)g->first,
                            (float)g->numbers,
                            (float)g->running_words,
                            (float)g->content_words,
                            (float)g->sentences};
    for (size_t i = 0; i < PC_COUNT(values); i++) pc_put(f, names[i], values[i]);
}

#define GROUP(n)                                                                                                       \
    {n "_segments", n "_rows",    n "_length",  n "_depth",         n "_width",         n "_size",                     \
     n "_white",    n "_outside", n "_numbers", n "_running_words", n "_content_words", n "_sentences"}

static void put_wording(const view *v, const pc_segment *segment, pc_features *f) {
    pc_wording wording = wording_of(v, segment);
    pc_put(f, "length", pc_text_length(&wording));
    pc_put(f, "letters", (float)pc_letters(&wording));
    pc_put(f, "capitals", pc_capital_share(&wording));
    pc_put(f, "titled", pc_titled_share(&wording));
    pc_put(f, "digits", (float)wording.signs[PC_SIGN_DIGIT]);
    pc_put(f, "first", wording.first);
    pc_put(f, "lead", wording.lead);
    pc_put(f, "last", wording.last);
    pc_put(f, "colons", (float)wording.signs[PC_SIGN_COLON]);
    pc_put(f, "commas", (float)wording.signs[PC_SIGN_COMMA]);
    pc_put(f, "symbols", (float)wording.signs[PC_SIGN_SYMBOL]);
    pc_put(f, "currencies", (float)wording.signs[PC_SIGN_CURRENCY]);
    pc_put(f, "outer_number", outer_number(v, segment));
    pc_put(f, "year", has_year(v, segment));
    pc_put(f, "running_word", has_words(v, segment, HAS_RUNNING_WORD));
    pc_put(f, "content_word", has_words(v, segment, HAS_CONTENT_WORD));
}

/* The white up to the nearest segment that stands in line with it, inwards or outwards, and that segment. */
static float white_towards(const view *v, size_t rank, int way, const pc_segment **nearest) {
    pc_box own = box_at(v, rank);
    for (size_t i = rank + (size_t)way, steps = 0; i < v->count && steps < MOST_COMPARED; i += (size_t)way, steps++) {
        pc_box box = box_at(v, i);
        if (box.x1 <= own.x0 || box.x0 >= own.x1) continue;
        *nearest = segment_at(v, i);
        return (way > 0 ? box.y0 - own.y1 : own.y0 - box.y1) / v->body.size;
    }
    return PC_FAR;
}

static void put_place(const view *v, size_t rank, const group *island, pc_features *f) {
    const pc_segment *segment = segment_at(v, rank), *inner = NULL, *outer = NULL;
    const pc_page_content *content = v->page->content;
    pc_box box = box_at(v, rank), upright = v->boxes[(uint32_t)v->keys[rank]];
    pc_type_style style = pc_type_style_of(content, &segment->style);
    float em = v->body.size, y = (upright.y0 + upright.y1) / 2;
    pc_put(f, "edge", PC_MIN(v->edge, PC_EDGE_START));
    pc_put(f, "turned", segment->angle != v->page->angle);
    pc_put(f, "distance", box.y0);
    pc_put(f, "depth", box.y1 / v->frame.y1);
    pc_put(f, "to_corner", PC_MIN(box.x0, v->frame.x1 - box.x1) / v->frame.x1);
    pc_put(f, "start", box.x0 / v->frame.x1);
    pc_put(f, "off_centre", fabsf(box.x0 + box.x1 - v->frame.x1) / (2 * v->frame.x1));
    pc_put(f, "width", (box.x1 - box.x0) / v->frame.x1);
    pc_put(f, "outside_text", (v->text.y0 - box.y1) / em);
    pc_put(f, "indent", (box.x0 - v->text.x0) / em);
    pc_put(f, "white_inwards", white_towards(v, rank, 1, &inner));
    pc_put(f, "white_outwards", white_towards(v, rank, -1, &outer));
    pc_put(f, "size_over_inner", inner ? style.size / inner->style.size : 1);
    pc_put(f, "size_over_outer", outer ? style.size / outer->style.size : 1);
    pc_put(f, "size", style.size / em);
    pc_put(f, "points", style.size);
    pc_put(f, "size_of_largest", style.size / v->largest_size);
    pc_put(f, "weight", (float)style.weight - (float)v->body.weight);
    pc_put(f, "color", pc_color_distance(style.rgb, v->body.rgb));
    pc_put(f, "other_font", style.font != v->body.font);
    pc_put(f, "opens_raised",
           segment->spans.length &&
               pc_span_flags(content, &content->spans[segment->spans.start], segment, segment) & PC_STYLE_FLAG_RAISED);
    float reach = PC_MIN(island->far - box.y1 + island->white_inside, 4 * em), width = v->frame.x1;
    pc_box band = v->edge == PC_EDGE_TOP ? (pc_box){upright.x0, upright.y1, upright.x1, upright.y1 + reach}
                                         : (pc_box){upright.x0, upright.y0 - reach, upright.x1, upright.y0};
    pc_put(f, "rule_inwards", v->edge > PC_EDGE_BOTTOM ? 0 : pc_divider_in(&v->artwork, band) / width);
    int32_t panel = pc_panel_at(&v->artwork, (pc_box){upright.x0, y, upright.x1, y});
    pc_box around = panel == PC_NO_PANEL ? v->frame : seen_from(v->edge, v->artwork.page, v->artwork.panels[panel]);
    pc_put(f, "panel_depth", around.y1 / v->frame.y1);
    pc_put(f, "panel_width", panel == PC_NO_PANEL ? 0 : (around.x1 - around.x0) / width);
    pc_put(f, "page_length", v->characters);
    pc_put(f, "page_shape", v->frame.x1 / v->frame.y1);
}

static bool is_in_corner(const view *v, size_t segment, pc_box seen, float length) {
    return v->page->content->segments[segment].angle == v->page->angle &&
           (seen.x1 < CORNER_SHARE * length || seen.x0 > (1 - CORNER_SHARE) * length);
}

/* Sorts the segments from the edge inwards. At a side, those in the corners are left out. */
static void look_from(view *v, pc_page_edge edge) {
    const pc_page_content *content = v->page->content;
    v->edge = edge;
    v->frame = seen_from(edge, v->artwork.page, v->artwork.page);
    v->text = (pc_box){v->frame.x1, v->frame.y1, 0, 0};
    v->count = 0;
    for (size_t step = 0, count = content->plane_ends[PC_PLANE_BODY]; step < count; step++) {
        size_t i = edge == PC_EDGE_BOTTOM ? count - 1 - step : step; /* which leaves little to sort */
        pc_box box = v->seen[i] = seen_from(edge, v->artwork.page, v->boxes[i]);
        const pc_segment *segment = &content->segments[i];
        bool is_upright = segment->angle == v->page->angle;
        if (edge > PC_EDGE_BOTTOM ? is_in_corner(v, i, box, v->frame.x1)
                                  : !is_upright && box.y1 > MARGIN_SHARE * v->frame.y1)
            continue;
        v->keys[v->count++] = pc_sort_key(box.y0, i);
        if (is_upright && segment->word_count > 4 && fabsf(segment->style.size - v->body.size) < 0.6f)
            v->text = pc_box_union(v->text, box);
    }
    pc_sort_keys(v->keys, v->count, v->keys + v->count);
}

/* True if some text is nearer to a side than all that reaches into the page. Most pages need no sorting to tell. */
static bool has_side_text(const view *v, pc_page_edge edge) {
    pc_box frame = seen_from(edge, v->artwork.page, v->artwork.page);
    float short_end = INFINITY, long_start = INFINITY;
    for (size_t i = 0; i < v->page->content->plane_ends[PC_PLANE_BODY]; i++) {
        pc_box box = seen_from(edge, v->artwork.page, v->boxes[i]);
        if (is_in_corner(v, i, box, frame.x1)) continue;
        if (box.y1 <= SIDE_SHARE * frame.y1)
            short_end = PC_MIN(short_end, box.y1);
        else
            long_start = PC_MIN(long_start, box.y0);
    }
    return short_end < long_start;
}

/* True for a long line in the size and font of the page's text. */
static bool is_prose(const view *v, const group *row) {
    const pc_segment *segment = segment_at(v, row->first);
    pc_type_style style = pc_type_style_of(v->page->content, &segment->style);
    return segment->word_count >= PROSE_WORDS && style.font == v->body.font && style.size > 0.95f * v->body.size;
}

/* True if most of the text at a side stands on the baselines of the text beside it, as amounts and page numbers do. */
static bool ends_entries(const view *v, const group *side) {
    size_t aligned = 0;
    for (size_t rank = side->first; rank < side->end; rank++) {
        float baseline = v->page->items[(uint32_t)v->keys[rank]].baseline;
        bool found = false;
        for (size_t i = side->end; !found && i < PC_MIN(v->count, side->end + MOST_COMPARED); i++)
            found = fabsf(v->page->items[(uint32_t)v->keys[i]].baseline - baseline) < SAME_BASELINE * v->body.size;
        aligned += found && segment_at(v, rank)->angle == v->page->angle;
    }
    return 2 * aligned > side->end - side->first;
}

/* Visits the rows from the edge inwards, up to where the running text surely starts. */
static void visit_edge(view *v, pc_page_edge edge, const char **names, pc_margin_visitor *visit, void *context) {
    if (edge > PC_EDGE_BOTTOM && !has_side_text(v, edge)) return;
    static const char *const ROW[] = GROUP("row"), *const ISLAND[] = GROUP("island");
    look_from(v, edge);
    bool is_side = edge > PC_EDGE_BOTTOM;
    float deepest = (is_side ? SIDE_SHARE : MARGIN_SHARE) * v->frame.y1, em = v->body.size;
    group island = {0}, row = {0};
    pc_features features = {.names = names};
    for (size_t rows = 0; row.end < v->count && rows < (is_side ? 2 : MOST_ROWS) && box_at(v, row.end).y1 <= deepest;
         rows++) {
        if (row.end >= island.end) island = gather(v, row.end, island.far, ISLAND_GAP * em);
        row = gather(v, row.end, row.far, is_side ? 0 : -0.2f * em);
        if (!is_side && row.white_inside < LEAST_WHITE * em && (island.far > 2 * deepest || is_prose(v, &row))) break;
        if (row.end > MOST_SEGMENTS || (is_side && (row.far > deepest || ends_entries(v, &row)))) break;
        if (row.first == island.first) count_words(v, &island);
        count_words(v, &row);
        for (size_t rank = row.first; rank < row.end; rank++) {
            features.count = 0;
            put_wording(v, segment_at(v, rank), &features);
            put_place(v, rank, &island, &features);
            put_group(v, &row, ROW, &features);
            put_group(v, &island, ISLAND, &features);
            visit(context, (int32_t)(uint32_t)v->keys[rank], edge, &features);
        }
    }
}

/* The usual style is that of the longest segment in the size that has most of the text. */
static void find_body(view *v) {
    const pc_page_content *content = v->page->content;
    const pc_segment *longest[LARGEST_SIZE] = {0};
    size_t lengths[LARGEST_SIZE] = {0}, usual = 0;
    for (const pc_segment *segment = content->segments;
         segment < content->segments + content->plane_ends[PC_PLANE_BODY]; segment++) {
        size_t size = (size_t)PC_MIN(segment->style.size + 0.5f, LARGEST_SIZE - 1);
        if (!longest[size] || segment->text.length > longest[size]->text.length) longest[size] = segment;
        if ((lengths[size] += segment->text.length) > lengths[usual]) usual = size;
        v->characters += (float)segment->text.length;
        v->largest_size = PC_MAX(v->largest_size, segment->style.size);
    }
    v->body = pc_type_style_of(content, &longest[usual]->style);
}

void pc_visit_margins(const pc_upright_page *page, void *scratch, const char **names, pc_margin_visitor *visit,
                      void *context) {
    size_t count = page->content->plane_ends[PC_PLANE_BODY];
    if (!count || page->angle % 90) return;
    view v = {.page = page, .keys = scratch, .boxes = (pc_box *)((uint64_t *)scratch + 2 * count)};
    v.seen = v.boxes + count;
    v.words = memset(v.seen + count, 0, count);
    for (size_t i = 0; i < count; i++) {
        const pc_item *item = &page->items[i];
        v.boxes[i] = page->content->segments[i].angle == page->angle
                         ? (pc_box){item->left, item->top, item->right, item->bottom}
                         : pc_upright_box(page, page->content->segments[i].box);
    }
    pc_find_artwork(page, &v.artwork);
    find_body(&v);
    for (pc_page_edge edge = PC_EDGE_TOP; edge <= PC_EDGE_END; edge++) visit_edge(&v, edge, names, visit, context);
}
