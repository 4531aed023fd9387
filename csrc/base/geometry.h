/* Matrices, points and boxes. */
#ifndef PC_BASE_GEOMETRY_H
#define PC_BASE_GEOMETRY_H

#include <math.h>
#include <stdbool.h>

#include "base/compiler.h"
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

static inline pc_box pc_box_transform(pc_box box, const pc_matrix *m) {
    pc_box result = PC_EMPTY_BOX;
    for (int corner = 0; corner < 4; corner++) {
        double x = corner & 1 ? box.x1 : box.x0, y = corner & 2 ? box.y1 : box.y0;
        pc_box_add_point(&result, (float)(x * m->a + y * m->c + m->e), (float)(x * m->b + y * m->d + m->f));
    }
    return result;
}

#endif
