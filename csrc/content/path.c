/* Paths (ISO 32000-2, 8.5): their bounds for the clip, and lines, rectangles and curves for those who want them. */
#include "content/state.h"

static const float ALIGNED_POINTS = 0.01f; /* what rounding in a writer's matrices leaves of an exact edge */
static const float CELL_SPACING = 0.12f;   /* of a row's height; no letter shows through so narrow a slit */
enum { RECTANGLE_SIDES = 4 };

PC_INLINE bool keeps_shapes(const pc_interpreter *in) {
    return in->parts & PC_READ_SHAPES;
}

static void start_subpath(pc_interpreter *in) {
    pc_vector_push(in->budget, &in->path.subpaths, (pc_subpath){.first = (uint32_t)in->path.points.count});
}

static void keep_point(pc_interpreter *in, double x, double y, bool is_control) {
    pc_path *path = &in->path;
    const pc_matrix *m = &in->graphics.ctm;
    if (path->subpaths.count == 0) start_subpath(in);
    if (pc_stopped(in->budget)) return;
    pc_subpath last = path->subpaths.items[path->subpaths.count - 1];
    if (last.closed) { /* drawing goes on from where the closed subpath began */
        start_subpath(in);
        pc_point start = path->points.items[last.first];
        if (!pc_vector_push(in->budget, &path->points, start)) return;
    }
    path->subpaths.items[path->subpaths.count - 1].curved |= is_control;
    pc_point point = {(float)(x * m->a + y * m->c + m->e), (float)(x * m->b + y * m->d + m->f), is_control};
    pc_vector_push(in->budget, &path->points, point);
}

PC_INLINE void add_point(pc_interpreter *in, double x, double y, bool is_control) {
    pc_path *path = &in->path;
    pc_box_add_point(&path->bounds, (float)x, (float)y);
    if (!is_control) path->corners[path->corner_count++ % PC_MOST_CORNERS] = (pc_corner){(float)x, (float)y};
    if (keeps_shapes(in)) keep_point(in, x, y, is_control);
}

static void close_subpath(pc_interpreter *in) {
    pc_path *path = &in->path;
    pc_subpath *last = path->subpaths.count ? &path->subpaths.items[path->subpaths.count - 1] : NULL;
    if (last && last->first < path->points.count) last->closed = true;
}

static void add_rectangle(pc_interpreter *in, const pc_operand *n) {
    double x = n[0].number, y = n[1].number, right = x + n[2].number, top = y + n[3].number;
    pc_box bounds = {(float)PC_MIN(x, right), (float)PC_MIN(y, top), (float)PC_MAX(x, right), (float)PC_MAX(y, top)};
    if (in->path.corner_count) pc_end_contour(in);
    pc_contour *contour = pc_add_contour(in, bounds);
    if (contour)
        contour->share = 1, contour->outline = PC_OUTLINE_RECT, contour->is_clockwise = n[2].number * n[3].number < 0;
    if (!keeps_shapes(in)) return;
    start_subpath(in);
    keep_point(in, x, y, false);
    keep_point(in, right, y, false);
    keep_point(in, right, top, false);
    keep_point(in, x, top, false);
    close_subpath(in);
}

static bool near(float a, float b) {
    return fabsf(a - b) <= ALIGNED_POINTS;
}

static bool same_point(pc_point a, pc_point b) {
    return near(a.x, b.x) && near(a.y, b.y);
}

static bool is_rectangle(const pc_point *p) {
    return (near(p[0].y, p[1].y) && near(p[1].x, p[2].x) && near(p[2].y, p[3].y) && near(p[3].x, p[0].x)) ||
           (near(p[0].x, p[1].x) && near(p[1].y, p[2].y) && near(p[2].x, p[3].x) && near(p[3].y, p[0].y));
}

/* Adds a shape to the drawing. False if it lies wholly outside the clip, or is not finite. */
static bool add_shape(pc_interpreter *in, pc_shape shape, const pc_point *points, size_t count) {
    pc_box bounds = PC_EMPTY_BOX, clip = in->graphics.clip;
    float sum = shape.line_width, reach = shape.line_width / 2;
    for (size_t i = 0; i < count; i++) {
        pc_box_add_point(&bounds, points[i].x, points[i].y);
        sum += points[i].x + points[i].y;
    }
    shape.visible =
        pc_box_intersection(bounds, (pc_box){clip.x0 - reach, clip.y0 - reach, clip.x1 + reach, clip.y1 + reach});
    if (!isfinite(sum) || pc_box_is_empty(shape.visible)) return false;
    shape.box = shape.kind == PC_SHAPE_LINE ? (pc_box){points[0].x, points[0].y, points[1].x, points[1].y} : bounds;
    return pc_vector_push(in->budget, &in->drawing.shapes, shape);
}

static void add_subpath(pc_interpreter *in, pc_shape shape, pc_subpath subpath, size_t count) {
    const pc_point *points = in->path.points.items + subpath.first;
    while (count > 2 && same_point(points[0], points[count - 1]) && !points[count - 2].is_control) {
        subpath.closed = true;
        count--;
    }
    if (!subpath.curved && count == 4 && (subpath.closed || shape.filled) && is_rectangle(points)) {
        shape.kind = PC_SHAPE_RECT;
        add_shape(in, shape, points, count);
    } else if (!subpath.curved && (!shape.filled || count == 2)) {
        shape.kind = PC_SHAPE_LINE;
        if (!shape.stroked) shape.stroke = shape.fill; /* a filled line shows as a hairline */
        size_t sides = subpath.closed && count > 2 ? count : count - 1;
        for (size_t i = 0; i < sides; i++) add_shape(in, shape, (pc_point[]){points[i], points[(i + 1) % count]}, 2);
    } else if (pc_vector_reserve(in->budget, &in->drawing.points, count)) {
        shape.kind = PC_SHAPE_CURVE;
        shape.points = (pc_range){(uint32_t)in->drawing.points.count, (uint32_t)count};
        if (!add_shape(in, shape, points, count)) return;
        memcpy(in->drawing.points.items + in->drawing.points.count, points, count * sizeof *points);
        in->drawing.points.count += count;
    }
}

typedef enum { NO_FILL, NONZERO, EVEN_ODD } fill_rule;

static void add_shapes(pc_interpreter *in, fill_rule rule, bool stroked, uint32_t order) {
    const pc_graphics *graphics = &in->graphics;
    const pc_matrix *m = &graphics->ctm;
    bool filled = rule != NO_FILL;
    double scale = stroked ? sqrt(fabs(m->a * m->d - m->b * m->c)) : 0;
    pc_shape shape = {.line_width = stroked ? (float)(fabs(graphics->line_width) * scale) : 0,
                      .fill = filled ? graphics->fill.color : -1,
                      .stroke = stroked ? graphics->stroke.color : -1,
                      .filled = filled,
                      .stroked = stroked};
    if (in->parts & PC_READ_PATHS)
        pc_record_path(in,
                       (pc_painted_path){.order = order,
                                         .line_width = shape.line_width,
                                         .fill_alpha = filled ? pc_alpha_of(graphics, &graphics->fill) : 0,
                                         .stroke_alpha = stroked ? pc_alpha_of(graphics, &graphics->stroke) : 0,
                                         .fill = shape.fill,
                                         .stroke = shape.stroke,
                                         .filled = filled,
                                         .stroked = stroked,
                                         .is_even_odd = rule == EVEN_ODD},
                       (float)scale);
    const pc_path *path = &in->path;
    for (size_t i = 0; i < path->subpaths.count; i++) {
        size_t end = i + 1 < path->subpaths.count ? path->subpaths.items[i + 1].first : path->points.count;
        size_t count = end - path->subpaths.items[i].first;
        if (!pc_tick(in->budget, 16 * count)) return;
        if (count >= 2) add_subpath(in, shape, path->subpaths.items[i], count);
    }
}

PC_INLINE pc_box path_bounds(const pc_path *path) {
    pc_box bounds = PC_EMPTY_BOX;
    for (size_t i = 0; i < path->contours.count; i++) bounds = pc_box_union(bounds, path->contours.items[i].bounds);
    return bounds;
}

/* The outline of the whole path. Rectangles side by side make one, as when a row is clipped to its cells. */
static pc_outline path_outline(const pc_path *path) {
    const pc_contour *contours = path->contours.items;
    for (size_t i = 1; i < path->contours.count; i++) {
        pc_box a = contours[i - 1].bounds, b = contours[i].bounds;
        bool goes_on = fabsf(b.x0 - a.x1) <= CELL_SPACING * (a.y1 - a.y0) && near(a.y0, b.y0) && near(a.y1, b.y1);
        if (!goes_on || contours[i - 1].outline != PC_OUTLINE_RECT || contours[i].outline != PC_OUTLINE_RECT)
            return PC_OUTLINE_OTHER;
    }
    return (pc_outline)contours->outline;
}

static void end_path(pc_interpreter *in, fill_rule rule, bool stroked) {
    pc_path *path = &in->path;
    pc_graphics *graphics = &in->graphics;
    bool filled = rule != NO_FILL && pc_alpha_of(graphics, &graphics->fill) > 0;
    stroked &= pc_alpha_of(graphics, &graphics->stroke) > 0;
    if (path->corner_count) pc_end_contour(in);
    if ((filled || stroked) && !in->mark.switched_off) {
        uint32_t order = in->drawing.counts.painted_paths++;
        if (in->mark.measures_paint && path->contours.count)
            pc_mark_paint(in, pc_box_transform(path_bounds(path), &graphics->ctm));
        in->drawing.counts.filled_outlines += filled ? path->outlines : 0;
        if (filled) pc_ink_fill(in, rule == EVEN_ODD);
        if (stroked) pc_ink_stroke(in);
        if (in->parts & (PC_READ_SHAPES | PC_READ_PATHS) && !pc_is_left_out(&in->left_out_paths, order))
            add_shapes(in, filled ? rule : NO_FILL, stroked, order);
    }
    if (path->clips && path->contours.count) pc_narrow_clip(in, path_bounds(path), path_outline(path));
    path->contours.count = 0;
    in->drawing.steps.count = path->first_step;
    path->points.count = path->subpaths.count = path->sides = path->outlines = 0;
    path->clips = false;
}

void pc_path_operator(pc_interpreter *in, uint32_t code) {
    const pc_operand *n;
    if (PC_UNLIKELY(in->parts & PC_READ_PATHS)) pc_record_segment(in, code);
    switch (code) {
    case PC_OP1('m'):
    case PC_OP1('l'):
        if (!(n = pc_number_operands(in, 2))) break;
        if (code == PC_OP1('m') && in->path.corner_count) pc_end_contour(in);
        if (code == PC_OP1('m') && keeps_shapes(in)) start_subpath(in);
        add_point(in, n[0].number, n[1].number, false);
        in->path.sides = code == PC_OP1('m') ? 0 : in->path.sides + 1;
        in->path.outlines += in->path.sides == RECTANGLE_SIDES + 1;
        break;
    case PC_OP1('c'):
    case PC_OP1('v'):
    case PC_OP1('y'): {
        size_t count = code == PC_OP1('c') ? 6 : 4;
        if (!(n = pc_number_operands(in, count))) break;
        for (size_t i = 0; i < count; i += 2) add_point(in, n[i].number, n[i + 1].number, i + 2 < count);
        in->path.outlines += in->path.sides <= RECTANGLE_SIDES;
        in->path.sides = RECTANGLE_SIDES + 1;
        in->path.curves++;
        break;
    }
    case PC_OP2('r', 'e'):
        if ((n = pc_number_operands(in, 4))) add_rectangle(in, n);
        break;
    case PC_OP1('h'): close_subpath(in); break;
    case PC_OP1('W'):
    case PC_OP2('W', '*'): in->path.clips = true; break;
    case PC_OP1('n'): end_path(in, NO_FILL, false); break;
    case PC_OP1('s'): close_subpath(in); /* fall through */
    case PC_OP1('S'): end_path(in, NO_FILL, true); break;
    case PC_OP1('b'):
    case PC_OP2('b', '*'): close_subpath(in); /* fall through */
    case PC_OP1('B'):
    case PC_OP2('B', '*'): end_path(in, (uint8_t)code == '*' ? EVEN_ODD : NONZERO, true); break;
    default: end_path(in, (uint8_t)code == '*' ? EVEN_ODD : NONZERO, false); break;
    }
}
