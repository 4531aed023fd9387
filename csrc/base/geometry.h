/* Matrices, points and boxes. */
#ifndef PC_BASE_GEOMETRY_H
#define PC_BASE_GEOMETRY_H

#include <math.h>
#include <stdbool.h>

#include "base/platform.h"
#include "pdfcore.h"

typedef struct {
    double a, b, c, d, e, f;
} pc_matrix;

#define PC_IDENTITY ((pc_matrix){1, 0, 0, 1, 0, 0})
/* Grows to the first point or box that is added to it. */
#define PC_EMPTY_BOX ((pc_box){INFINITY, INFINITY, -INFINITY, -INFINITY})

/* The matrix that applies `first`, then `second`. */
PC_INLINE pc_matrix pc_matrix_multiply(const pc_matrix *first, const pc_matrix *second) {
    return (pc_matrix){first->a * second->a + first->b * second->c,
                       first->a * second->b + first->b * second->d,
                       first->c * second->a + first->d * second->c,
                       first->c * second->b + first->d * second->d,
                       first->e * second->a + first->f * second->c + second->e,
                       first->e * second->b + first->f * second->d + second->f};
}

PC_INLINE void pc_box_add_point(pc_box *box, float x, float y) {
    *box = (pc_box){PC_MIN(box->x0, x), PC_MIN(box->y0, y), PC_MAX(box->x1, x), PC_MAX(box->y1, y)};
}

PC_INLINE pc_box pc_box_union(pc_box a, pc_box b) {
    return (pc_box){PC_MIN(a.x0, b.x0), PC_MIN(a.y0, b.y0), PC_MAX(a.x1, b.x1), PC_MAX(a.y1, b.y1)};
}

PC_INLINE pc_box pc_box_intersection(pc_box a, pc_box b) {
    return (pc_box){PC_MAX(a.x0, b.x0), PC_MAX(a.y0, b.y0), PC_MIN(a.x1, b.x1), PC_MIN(a.y1, b.y1)};
}

/* True if the box holds no point. A box without width or height, such as a rule's, is not empty. */
PC_INLINE bool pc_box_is_empty(pc_box box) {
    return !(box.x0 <= box.x1 && box.y0 <= box.y1);
}

PC_INLINE float pc_box_area(pc_box box) {
    return pc_box_is_empty(box) ? 0 : (box.x1 - box.x0) * (box.y1 - box.y0);
}

PC_INLINE bool pc_box_contains(pc_box outer, pc_box inner) {
    return inner.x0 >= outer.x0 && inner.x1 <= outer.x1 && inner.y0 >= outer.y0 && inner.y1 <= outer.y1;
}

PC_INLINE bool pc_box_meets(pc_box a, pc_box b) {
    return a.x0 <= b.x1 && a.x1 >= b.x0 && a.y0 <= b.y1 && a.y1 >= b.y0;
}

/* The bounds of a transformed box. Each term of a coordinate has its extremes at the box's edges. */
static inline pc_box pc_box_transform(pc_box box, const pc_matrix *m) {
    double a0 = box.x0 * m->a, a1 = box.x1 * m->a, c0 = box.y0 * m->c, c1 = box.y1 * m->c;
    double b0 = box.x0 * m->b, b1 = box.x1 * m->b, d0 = box.y0 * m->d, d1 = box.y1 * m->d;
    return (pc_box){(float)(PC_MIN(a0, a1) + PC_MIN(c0, c1) + m->e), (float)(PC_MIN(b0, b1) + PC_MIN(d0, d1) + m->f),
                    (float)(PC_MAX(a0, a1) + PC_MAX(c0, c1) + m->e), (float)(PC_MAX(b0, b1) + PC_MAX(d0, d1) + m->f)};
}

#endif
