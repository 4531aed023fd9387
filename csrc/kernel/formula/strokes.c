/* Reads the root signs that are drawn and not set in a font, as by MathType and KaTeX. */
#include "kernel/formula/nodes.h"

enum { MOST_STROKES = 300 }; /* on a page; more are a drawing */

static void unite(pc_mark *one, const pc_mark *other) {
    one->left = pc_least(one->left, other->left), one->right = pc_most(one->right, other->right);
    one->top = pc_least(one->top, other->top), one->bottom = pc_most(one->bottom, other->bottom);
}

/* The bounds of the strokes that were drawn one after another, and touch. */
static pc_marks joined_strokes(pc_math *m, pc_marks strokes) {
    pc_marks shapes = {0};
    PC_EACH(pc_mark, stroke, strokes) {
        pc_mark *last = shapes.count ? PC_LAST(shapes) : NULL;
        if (last && pc_most(pc_most(stroke->left - last->right, last->left - stroke->right),
                            pc_most(stroke->top - last->bottom, last->top - stroke->bottom)) < m->t.STROKE_GAP)
            unite(last, stroke);
        else
            PC_PUSH(m, shapes, stroke);
    }
    return shapes;
}

static const pc_mark *roof_of(const pc_math *m, const pc_mark *shape) {
    PC_EACH(pc_mark, bar, m->bars) {
        if (pc_most(fabs(bar->left - shape->right), fabs(bar->top - shape->top)) < 2 * m->t.STROKE_GAP) return bar;
    }
    return NULL;
}

/* The symbols inside a shape. */
typedef struct {
    size_t first;    /* in `drawn`; its count if there are none */
    pc_math_box box; /* from the highest baseline to the lowest */
    double size;
} radicand;

static radicand radicand_of(const pc_math *m, const pc_mark *shape) {
    radicand inside = {m->drawn.count, {INFINITY, INFINITY, -INFINITY, -INFINITY}, -INFINITY};
    for (size_t i = 0; i < m->drawn.count; i++) {
        const pc_mark *one = m->drawn.items[i];
        if (!pc_is_between(shape->top, one->baseline, shape->bottom + m->t.STROKE_GAP) ||
            !pc_is_between(shape->left, (one->left + one->right) / 2, shape->right))
            continue;
        inside.first = PC_MIN(inside.first, i);
        inside.box = (pc_math_box){pc_least(inside.box.left, one->left), pc_least(inside.box.top, one->baseline),
                                   pc_most(inside.box.right, one->right), pc_most(inside.box.bottom, one->baseline)};
        inside.size = pc_most(inside.size, one->size);
    }
    return inside;
}

/* Whether a shape has room for a sign on its left, and fits closely around the symbols on its other sides. */
static bool is_root(const pc_math *m, const pc_mark *shape, pc_math_box inside, double size) {
    return pc_is_between(m->t.NARROWEST_ROOT_SIGN, (inside.left - shape->left) / size, m->t.WIDEST_ROOT_SIGN) &&
           pc_is_between(m->t.LOWEST_ROOF, (inside.top - shape->top) / size, m->t.HIGHEST_ROOF) &&
           shape->bottom - inside.bottom < m->t.DEEPEST_FOOT * size &&
           shape->right - inside.right < m->t.ROOF_OVERHANG * size / 2;
}

static void add_sign(pc_math *m, size_t index, const pc_mark *whole, double right) {
    pc_mark *sign = pc_math_take(m, 1, sizeof *sign);
    *sign = *m->drawn.items[index];
    sign->text = PC_TOKEN(m, "√"), sign->end = sign->first;
    sign->left = whole->left, sign->right = right, sign->top = whole->top, sign->bottom = whole->bottom;
    sign->is_measured = true, sign->is_italic = false;
    PC_RESERVE(m, m->drawn, 1);
    memmove(m->drawn.items + index + 1, m->drawn.items + index, (m->drawn.count++ - index) * sizeof sign);
    m->drawn.items[index] = sign;
}

void pc_read_drawn_roots(pc_math *m, pc_marks strokes) {
    if (strokes.count > MOST_STROKES) return;
    pc_marks shapes = joined_strokes(m, strokes);
    PC_EACH(pc_mark, shape, shapes) {
        pc_math_tick(m, m->drawn.count + m->bars.count);
        const pc_mark *roof = roof_of(m, shape);
        pc_mark whole = *shape;
        if (roof) unite(&whole, roof);
        radicand inside = radicand_of(m, &whole);
        if (inside.first == m->drawn.count || !is_root(m, &whole, inside.box, inside.size)) {
            PC_PUSH(m, m->shapes, shape);
            continue;
        }
        add_sign(m, inside.first, &whole, roof ? roof->left : inside.box.left);
        if (roof) continue;
        shape->left = inside.box.left, shape->bottom = shape->top + m->t.ROOF_THICKNESS;
        PC_PUSH(m, m->bars, shape);
    }
}
