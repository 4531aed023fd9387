/* Groups the touching shapes of a page into drawings, by flood fill on a coarse grid, which keeps the work linear in
 * their number. */
#include "python/page_data.h"

#include "base/geometry.h"

enum { GRID = 64, CELLS = GRID * GRID };
static const float LEAST_SLANT = 1;                                             /* points, both across and down */
static const float NARROWEST_FRAME = 50, LOWEST_FRAME = 14, WIDEST_CORNER = 25; /* points */

typedef struct {
    pc_box box;
    uint32_t curves; /* points of curves, and slanted lines */
} drawing;

typedef struct {
    uint64_t painted[GRID]; /* a bit for each cell of a row */
    uint16_t pending[CELLS];
    uint16_t owners[CELLS];
    drawing drawings[CELLS / 2];
} canvas;

static int cell_of(float place, double extent) {
    double cell = place / extent * GRID;
    return cell >= GRID ? GRID - 1 : cell > 0 ? (int)cell : 0;
}

static bool is_backdrop(const pc_page_content *content, pc_box box, float largest_share) {
    return (box.x1 - box.x0) * (box.y1 - box.y0) > largest_share * content->frame.width * content->frame.height;
}

/* True for a box, with square or round corners, that is large enough to hold text. */
static bool is_frame(const pc_page_content *content, const pc_shape *shape) {
    pc_box box = shape->box;
    if (shape->kind == PC_SHAPE_LINE || box.x1 - box.x0 < NARROWEST_FRAME || box.y1 - box.y0 < LOWEST_FRAME)
        return false;
    float corner = PC_MIN(WIDEST_CORNER, PC_MIN(box.x1 - box.x0, box.y1 - box.y0) / 2);
    for (const pc_point *point = content->points + shape->points.start, *end = point + shape->points.length;
         point < end; point++)
        if (PC_MIN(point->x - box.x0, box.x1 - point->x) > corner ||
            PC_MIN(point->y - box.y0, box.y1 - point->y) > corner)
            return false;
    return true;
}

static bool is_left_out(const pc_page_content *content, const pc_shape *shape, float largest_share, bool with_frames) {
    return is_backdrop(content, shape->visible, largest_share) || (!with_frames && is_frame(content, shape));
}

static void flood(canvas *c, int start, uint16_t owner) {
    size_t count = 0;
    c->painted[start / GRID] &= ~(1ull << start % GRID);
    for (c->pending[count++] = (uint16_t)start; count;) {
        int cell = c->pending[--count], row = cell / GRID, column = cell % GRID;
        c->owners[cell] = owner;
        uint64_t own = 1ull << column, near = own << 1 | own | own >> 1;
        for (int y = PC_MAX(row - 1, 0); y <= PC_MIN(row + 1, GRID - 1); y++) {
            uint64_t found = c->painted[y] & near;
            c->painted[y] &= ~near;
            for (int x = PC_MAX(column - 1, 0); found && x <= PC_MIN(column + 1, GRID - 1); x++)
                if (found >> x & 1) c->pending[count++] = (uint16_t)(y * GRID + x);
        }
    }
}

static uint32_t count_curves(const pc_shape *shape) {
    if (shape->kind == PC_SHAPE_CURVE) return shape->points.length;
    pc_box box = shape->visible;
    return shape->kind == PC_SHAPE_LINE && box.x1 - box.x0 > LEAST_SLANT && box.y1 - box.y0 > LEAST_SLANT;
}

PyObject *pc_page_drawings(PyObject *self, PyObject *arguments) {
    const pc_page_data *page = (pc_page_data *)self;
    const pc_page_content *content = &page->content;
    const pc_shape *first = content->shapes, *stop = first + content->shapes_count;
    double width = content->frame.width, height = content->frame.height;
    unsigned fewest_curves;
    float largest_share;
    int with_frames;
    if (!PyArg_ParseTuple(arguments, "Ifp", &fewest_curves, &largest_share, &with_frames)) return NULL;
    size_t curves = 0;
    for (const pc_shape *shape = first; shape < stop; shape++) curves += count_curves(shape);
    if (curves < fewest_curves) return PyList_New(0);
    canvas *c = PyMem_Malloc(sizeof *c);
    if (!c) return PyErr_NoMemory();
    memset(c->painted, 0, sizeof c->painted);
    memset(c->owners, 0, sizeof c->owners);
    c->drawings[0] = (drawing){0};
    for (const pc_shape *shape = first; shape < stop; shape++) {
        pc_box box = shape->visible;
        if (is_left_out(content, shape, largest_share, with_frames)) continue;
        uint64_t columns = (~0ull << cell_of(box.x0, width)) & (~0ull >> (GRID - 1 - cell_of(box.x1, width)));
        for (int row = cell_of(box.y0, height); row <= cell_of(box.y1, height); row++) c->painted[row] |= columns;
    }
    uint16_t count = 0;
    for (const pc_shape *shape = first; shape < stop; shape++) {
        if (is_left_out(content, shape, largest_share, with_frames)) continue;
        int cell = cell_of(shape->visible.y0, height) * GRID + cell_of(shape->visible.x0, width);
        if (c->painted[cell / GRID] >> cell % GRID & 1) {
            c->drawings[count] = (drawing){PC_EMPTY_BOX, 0};
            flood(c, cell, count++);
        }
        drawing *owner = &c->drawings[c->owners[cell]];
        *owner = (drawing){pc_box_union(owner->box, shape->visible), owner->curves + count_curves(shape)};
    }
    PyObject *boxes = PyList_New(0);
    for (size_t i = 0; i < count && boxes; i++)
        if (c->drawings[i].curves >= fewest_curves) pc_append(&boxes, pc_make_box(page, c->drawings[i].box));
    PyMem_Free(c);
    return boxes;
}
