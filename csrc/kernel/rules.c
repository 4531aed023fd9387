/* The rules of a page: its lines, its thin rectangles and the borders of its shaded areas, snapped and joined. */
#include "base/sort.h"
#include "kernel/tables.h"

static const float SEAM = 0.4f;   /* points between shades that look like one area */
static const float SLANT = 0.02f; /* rise over run that still looks straight */
static const float PAPER = 0.99f; /* a shade this light does not show */
enum { RECENT_SHADES = 16 };      /* word processors shade a cell, and then each of its lines again */

typedef struct {
    const pc_page_content *content;
    const pc_rule_settings *settings;
    pc_matrix frame; /* in which the wanted edges are horizontal */
    pc_edges lines, borders;
    const pc_shape *shades[RECENT_SHADES];
    size_t shade_count;
} gatherer;

size_t pc_most_edges(const pc_page_content *content) {
    /* A shape has two edges along an axis, and cutting the seams out of borders at most doubles them. */
    return 4 * content->shapes_count + content->points_count + content->images_count;
}

static void add_line(gatherer *g, float position, float start, float end) {
    g->lines.items[g->lines.count++] = (pc_edge){position, start, end, 0, 0};
}

static void add_stroke(gatherer *g, pc_box bounds) {
    pc_box box = pc_turn_box(bounds, &g->frame);
    if (box.x1 > box.x0 && box.y1 - box.y0 <= PC_MIN(SLANT * (box.x1 - box.x0), g->settings->thickest))
        add_line(g, (box.y0 + box.y1) / 2, box.x0, box.x1);
}

/* True if the box is thin along either axis. The dots of a dotted line are square, and count for both. */
static bool add_if_thin(gatherer *g, pc_box box) {
    float width = box.x1 - box.x0, height = box.y1 - box.y0;
    if (height <= g->settings->thickest && 2 * width > height) add_line(g, (box.y0 + box.y1) / 2, box.x0, box.x1);
    return PC_MIN(width, height) <= g->settings->thickest;
}

static bool shade_shows(const gatherer *g, const pc_shape *shape) {
    pc_box box = shape->visible;
    for (size_t back = 1; back <= PC_MIN(g->shade_count, (size_t)RECENT_SHADES); back++) {
        const pc_shape *under = g->shades[(g->shade_count - back) % RECENT_SHADES];
        if (box.x0 >= under->visible.x0 - SEAM && box.x1 <= under->visible.x1 + SEAM &&
            box.y0 >= under->visible.y0 - SEAM && box.y1 <= under->visible.y1 + SEAM)
            return under->fill != shape->fill;
    }
    const pc_color *color = shape->fill < 0 ? NULL : &g->content->colors[shape->fill];
    return !color || PC_MIN(color->red, PC_MIN(color->green, color->blue)) < PAPER;
}

static void add_rectangle(gatherer *g, const pc_shape *shape, pc_box box, bool shades) {
    if (shape->stroked) {
        add_line(g, box.y0, box.x0, box.x1);
        add_line(g, box.y1, box.x0, box.x1);
    } else if (shades && shade_shows(g, shape)) {
        g->shades[g->shade_count++ % RECENT_SHADES] = shape;
        g->borders.items[g->borders.count++] = (pc_edge){box.y0, box.x0, box.x1, shape->fill, 1};
        g->borders.items[g->borders.count++] = (pc_edge){box.y1, box.x0, box.x1, shape->fill, -1};
    }
}

/* Adds the straight sides of a curved path, such as a frame with round corners. */
static void add_straight_sides(gatherer *g, const pc_shape *shape) {
    const pc_point *points = g->content->points + shape->points.start;
    for (uint32_t i = 0; i < shape->points.length; i++) {
        pc_point from = points[i], to = points[(i + 1) % shape->points.length];
        if (!from.is_control && !to.is_control) add_stroke(g, (pc_box){from.x, from.y, to.x, to.y});
    }
}

static void gather(gatherer *g, bool shades) {
    const pc_page_content *content = g->content;
    for (const pc_shape *shape = content->shapes; shape < content->shapes + content->shapes_count; shape++) {
        pc_box box = pc_turn_box(shape->visible, &g->frame);
        if (shape->kind == PC_SHAPE_LINE)
            add_stroke(g, shape->visible);
        else if (add_if_thin(g, box))
            continue;
        else if (shape->kind == PC_SHAPE_RECT)
            add_rectangle(g, shape, box, shades);
        else if (shape->stroked)
            add_straight_sides(g, shape);
    }
    for (size_t i = 0; i < content->images_count; i++)
        if (!pc_box_is_empty(content->images[i].visible))
            add_if_thin(g, pc_turn_box(content->images[i].visible, &g->frame));
}

static void sort_by_position(const pc_edges *edges, uint64_t *keys) {
    for (size_t i = 0; i < edges->count; i++) keys[i] = pc_sort_key(edges->items[i].position, i);
    pc_sort_keys(keys, edges->count, keys + edges->count);
}

/* The end of the sorted edges that lie level with the one at `first`. Hatching must not chain into one level. */
static size_t end_of_level(const pc_edges *edges, const uint64_t *keys, size_t first, float tolerance) {
    float start = edges->items[(uint32_t)keys[first]].position, last = start;
    size_t end = first + 1;
    for (; end < edges->count; end++) {
        float position = edges->items[(uint32_t)keys[end]].position;
        if (position - last > tolerance || position - start > 2 * tolerance) break;
        last = position;
    }
    return end;
}

/* Adds the parts of some borders, of one level and colour, that have the colour on one side only. */
static void add_outline(gatherer *g, const uint64_t *members, size_t count, uint64_t *events) {
    for (size_t i = 0; i < count; i++) {
        size_t index = (uint32_t)members[i];
        events[2 * i] = pc_sort_key(g->borders.items[index].start, 2 * index);
        events[2 * i + 1] = pc_sort_key(g->borders.items[index].end, 2 * index + 1);
    }
    pc_sort_keys(events, 2 * count, events + 2 * count);
    int depths[2] = {0, 0};
    float from = 0;
    for (size_t i = 0; i < 2 * count; i++) {
        const pc_edge *border = &g->borders.items[(uint32_t)events[i] / 2];
        bool ends = events[i] & 1;
        float at = ends ? border->end : border->start;
        if (!depths[0] != !depths[1] && at - from > SEAM) add_line(g, border->position, from, at);
        depths[border->side > 0] += ends ? -1 : 1;
        from = at;
    }
}

static void add_borders(gatherer *g, uint64_t *keys) {
    const pc_edges *borders = &g->borders;
    uint64_t *spare = keys + borders->count;
    sort_by_position(borders, keys);
    for (size_t first = 0, end; first < borders->count; first = end) {
        end = end_of_level(borders, keys, first, SEAM);
        for (size_t i = first; i < end; i++)
            keys[i] = (uint64_t)(uint32_t)borders->items[(uint32_t)keys[i]].color << 32 | (uint32_t)keys[i];
        pc_sort_keys(keys + first, end - first, spare);
        for (size_t from = first, to = first; from < end; from = to) {
            while (to < end && keys[to] >> 32 == keys[from] >> 32) to++;
            add_outline(g, keys + from, to - from, spare);
        }
    }
}

static void join_lines(const pc_edges *lines, const pc_rule_settings *settings, pc_edges *joined, uint64_t *keys) {
    sort_by_position(lines, keys);
    for (size_t first = 0, end; first < lines->count; first = end) {
        end = end_of_level(lines, keys, first, settings->snap);
        for (size_t i = first; i < end; i++)
            keys[i] = pc_sort_key(lines->items[(uint32_t)keys[i]].start, (uint32_t)keys[i]);
        pc_sort_keys(keys + first, end - first, keys + lines->count);
        for (size_t i = first; i < end;) {
            pc_edge rule = lines->items[(uint32_t)keys[i]];
            float longest = rule.end - rule.start;
            for (i++; i < end && lines->items[(uint32_t)keys[i]].start <= rule.end + settings->snap; i++) {
                const pc_edge *piece = &lines->items[(uint32_t)keys[i]];
                if (piece->end - piece->start > longest)
                    longest = piece->end - piece->start, rule.position = piece->position;
                rule.end = PC_MAX(rule.end, piece->end);
            }
            if (rule.end - rule.start >= settings->shortest) joined->items[joined->count++] = rule;
        }
    }
}

void pc_find_rules(const pc_page_content *content, const pc_matrix *upright, const pc_rule_settings *settings,
                   pc_axis axis, pc_edges *rules, pc_edge *spare, uint64_t *keys) {
    pc_matrix crosswise = {upright->b, upright->a, upright->d, upright->c, 0, 0};
    gatherer g = {content, settings, axis == PC_HORIZONTAL ? *upright : crosswise, {rules->items, 0}, {spare, 0},
                  {0},     0};
    gather(&g, settings->shades[axis]);
    add_borders(&g, keys);
    pc_edges joined = {spare, 0};
    join_lines(&g.lines, settings, &joined, keys);
    sort_by_position(&joined, keys);
    for (rules->count = 0; rules->count < joined.count; rules->count++)
        rules->items[rules->count] = joined.items[(uint32_t)keys[rules->count]];
}

float pc_artwork_area(const pc_page_content *content, const pc_matrix *upright, pc_box box) {
    float area = 0;
    for (const pc_shape *shape = content->shapes; shape < content->shapes + content->shapes_count; shape++) {
        if (shape->kind == PC_SHAPE_RECT) continue;
        pc_box bounds = pc_turn_box(shape->visible, upright);
        float width = bounds.x1 - bounds.x0, height = bounds.y1 - bounds.y0;
        bool is_frame = width >= (1 - SLANT) * (box.x1 - box.x0);
        if (!is_frame && pc_holds_centre(box, bounds)) area += width * height;
    }
    return area;
}
