/* Selects and stacks the Rule records in a page's RuleGroup records. */
#include "python/table_grid.h"

#include <math.h>
#include <stdlib.h>

enum { X0, Y0, X1, Y1, SIDES };
enum { POSITION, START, END, RULE_FIELDS };

typedef struct {
    double box[SIDES];
    PyObject *rules[2]; /* borrowed tuples, by axis */
} group;

static bool read_group(PyObject *record, group *g) {
    if (!PyTuple_Check(record) || Py_SIZE(record) != 3 ||
        !PyTuple_Check(g->rules[PC_HORIZONTAL] = PyTuple_GetItem(record, 1)) ||
        !PyTuple_Check(g->rules[PC_VERTICAL] = PyTuple_GetItem(record, 2)))
        return PyErr_Format(PyExc_TypeError, "not a group of rules"), false;
    return pc_read_fields(PyTuple_GetItem(record, 0), g->box, SIDES);
}

/* Adds the rules whose position is from `low` to `high`, and that reach into the stretch from `start` to `end`. */
static void select_rules(PyObject **found, PyObject *rules, double low, double high, double start, double end) {
    for (Py_ssize_t i = 0; *found && i < Py_SIZE(rules); i++) {
        PyObject *record = PyTuple_GetItem(rules, i);
        double rule[RULE_FIELDS];
        if (!pc_read_fields(record, rule, RULE_FIELDS))
            Py_CLEAR(*found);
        else if (low <= rule[POSITION] && rule[POSITION] <= high && rule[START] < end && rule[END] > start)
            pc_append(found, pc_share(record));
    }
}

PyObject *pc_rules_in(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *groups;
    double box[SIDES], reach, vertical_reach;
    if (!PyArg_ParseTuple(arguments, "O&O!dd", pc_read_sides, box, &PyList_Type, &groups, &reach, &vertical_reach))
        return NULL;
    double x0 = box[X0] - reach, y0 = box[Y0] - reach, x1 = box[X1] + reach, y1 = box[Y1] + reach;
    PyObject *across = PyList_New(0), *down = PyList_New(0);
    for (Py_ssize_t i = 0; across && down && i < PyList_Size(groups); i++) {
        group g;
        if (!read_group(PyList_GetItem(groups, i), &g)) {
            Py_CLEAR(across);
        } else if (g.box[Y0] <= y1 && g.box[Y1] >= y0) {
            select_rules(&across, g.rules[PC_HORIZONTAL], y0, y1, x0, x1);
            select_rules(&down, g.rules[PC_VERTICAL], x0, x1, box[Y0] - vertical_reach, box[Y1] + vertical_reach);
        }
    }
    return Py_BuildValue("NN", across, down);
}

/* Returns -1 on failure. */
static int has_rule_between(PyObject *rules, double low, double high) {
    for (Py_ssize_t i = 0; i < Py_SIZE(rules); i++) {
        double position;
        if (!pc_read_fields(PyTuple_GetItem(rules, i), &position, 1)) return -1;
        if (low < position && position < high) return 1;
    }
    return 0;
}

PyObject *pc_has_inner_rule(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *iterable;
    double low, high;
    PyObject *rules = PyArg_ParseTuple(arguments, "Odd", &iterable, &low, &high) ? PySequence_Tuple(iterable) : NULL;
    int verdict = rules ? has_rule_between(rules, low, high) : -1;
    Py_XDECREF(rules);
    return verdict < 0 ? NULL : pc_make_bool(verdict);
}

/* In points. */
typedef struct {
    double lowest, same_end;
} grid_settings;

static int is_grid(const group *g, const grid_settings *s) {
    if (!(g->box[Y1] - g->box[Y0] > s->lowest)) return 0;
    return has_rule_between(g->rules[PC_VERTICAL], g->box[X0] + s->same_end, g->box[X1] - s->same_end);
}

PyObject *pc_ruled_grids(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *groups;
    grid_settings s;
    if (!PyArg_ParseTuple(arguments, "O!(dd)", &PyList_Type, &groups, &s.lowest, &s.same_end)) return NULL;
    PyObject *found = PyList_New(0);
    for (Py_ssize_t i = 0; found && i < PyList_Size(groups); i++) {
        group g;
        int verdict = read_group(PyList_GetItem(groups, i), &g) ? is_grid(&g, &s) : -1;
        if (verdict) pc_append(&found, verdict < 0 ? NULL : pc_share(PyList_GetItem(groups, i)));
    }
    return found;
}

/* A grid, or a horizontal rule that is in none. */
typedef struct {
    double box[SIDES];
    size_t order;
    size_t next, last; /* in its stack: the piece after it or 0, and of the first piece the last */
    bool is_first;
} piece;

static int compare(double one, double other) {
    return (one > other) - (one < other);
}

static int widest_first(const void *one, const void *other) {
    const piece *a = one, *b = other;
    int order = compare(b->box[X1] - b->box[X0], a->box[X1] - a->box[X0]);
    return order ? order : compare((double)a->order, (double)b->order);
}

static int largest_first(const void *one, const void *other) {
    const double *a = ((const piece *)one)->box, *b = ((const piece *)other)->box;
    int order = compare((b[X1] - b[X0]) * (b[Y1] - b[Y0]), (a[X1] - a[X0]) * (a[Y1] - a[Y0]));
    return order ? order : widest_first(one, other);
}

static piece *read_pieces(PyObject *groups, const grid_settings *s, size_t *count) {
    size_t most = 0;
    group g;
    for (Py_ssize_t i = 0; i < Py_SIZE(groups); i++, most += 1 + (size_t)Py_SIZE(g.rules[PC_HORIZONTAL]))
        if (!read_group(PyTuple_GetItem(groups, i), &g)) return NULL;
    piece *pieces = PyMem_Malloc(most * sizeof *pieces);
    if (!pieces) return PyErr_NoMemory(), NULL;
    *count = 0;
    for (Py_ssize_t i = 0; i < Py_SIZE(groups); i++) {
        int verdict = read_group(PyTuple_GetItem(groups, i), &g) ? is_grid(&g, s) : -1;
        if (verdict < 0) return PyMem_Free(pieces), NULL;
        if (verdict) pieces[(*count)++] = (piece){.box = {g.box[X0], g.box[Y0], g.box[X1], g.box[Y1]}};
        for (Py_ssize_t j = 0; !verdict && j < Py_SIZE(g.rules[PC_HORIZONTAL]); j++) {
            double r[RULE_FIELDS];
            if (!pc_read_fields(PyTuple_GetItem(g.rules[PC_HORIZONTAL], j), r, RULE_FIELDS))
                return PyMem_Free(pieces), NULL;
            pieces[(*count)++] = (piece){.box = {r[START], r[POSITION], r[END], r[POSITION]}};
        }
    }
    return pieces;
}

static void sort_pieces(piece *pieces, size_t count, int (*in_order)(const void *, const void *)) {
    for (size_t i = 0; i < count; i++) pieces[i].order = i;
    qsort(pieces, count, sizeof *pieces, in_order);
}

/* Links each piece to the latest stack whose first piece has the same ends. */
static void link_stacks(piece *pieces, size_t count, double same_end) {
    for (size_t i = 0; i < count; i++) {
        const double *box = pieces[i].box;
        piece *first = NULL;
        for (size_t j = i; !first && j--;)
            if (pieces[j].is_first && fabs(pieces[j].box[X0] - box[X0]) <= same_end &&
                fabs(pieces[j].box[X1] - box[X1]) <= same_end)
                first = &pieces[j];
        if (first) pieces[first->last].next = i;
        pieces[i].is_first = !first;
        (first ? first : &pieces[i])->last = i;
    }
}

static void enclose(double *all, const double *box) {
    all[X0] = PC_MIN(box[X0], all[X0]), all[Y0] = PC_MIN(box[Y0], all[Y0]);
    all[X1] = PC_MAX(box[X1], all[X1]), all[Y1] = PC_MAX(box[Y1], all[Y1]);
}

static PyObject *make_stack(PyObject *type, const piece *pieces, size_t at) {
    double all[SIDES] = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    PyObject *boxes = PyList_New(0);
    do {
        enclose(all, pieces[at].box);
        pc_append(&boxes, pc_box_of_sides(type, pieces[at].box));
    } while ((at = pieces[at].next));
    return Py_BuildValue("NN", pc_box_of_sides(type, all), boxes);
}

PyObject *pc_rule_stacks(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *iterable, *type;
    grid_settings s;
    unsigned most;
    size_t count;
    if (!PyArg_ParseTuple(arguments, "O(dd)IO&", &iterable, &s.lowest, &s.same_end, &most, pc_record_type, &type))
        return NULL;
    PyObject *groups = PySequence_Tuple(iterable);
    piece *pieces = groups ? read_pieces(groups, &s, &count) : NULL;
    Py_XDECREF(groups);
    if (!pieces) return NULL;
    if (count > most) sort_pieces(pieces, count, largest_first), count = most;
    sort_pieces(pieces, count, widest_first);
    link_stacks(pieces, count, s.same_end);
    PyObject *stacks = PyList_New(0);
    for (size_t i = 0; stacks && i < count; i++)
        if (pieces[i].is_first && (pieces[i].next || pieces[i].box[Y1] > pieces[i].box[Y0]))
            pc_append(&stacks, make_stack(type, pieces, i));
    PyMem_Free(pieces);
    return stacks;
}

PyObject *pc_boxes_between(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *boxes, *first = NULL;
    double top, bottom, all[SIDES] = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    if (!PyArg_ParseTuple(arguments, "O!dd", &PyList_Type, &boxes, &top, &bottom)) return NULL;
    for (Py_ssize_t i = 0; i < PyList_Size(boxes); i++) {
        double box[SIDES];
        if (!pc_read_fields(PyList_GetItem(boxes, i), box, SIDES)) return NULL;
        if (!(box[Y0] < bottom && box[Y1] > top)) continue;
        if (!first) first = PyList_GetItem(boxes, i);
        enclose(all, box);
    }
    return Py_BuildValue("Odd", first ? first : Py_None, all[Y0], all[Y1]);
}

PyObject *pc_bounding_rules(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *across, *down;
    double box[SIDES], left, right, share, rule[RULE_FIELDS];
    if (!PyArg_ParseTuple(arguments, "(O!O!)O&ddd", &PyList_Type, &across, &PyList_Type, &down, pc_read_sides, box,
                          &left, &right, &share))
        return NULL;
    double top = INFINITY, foot = -INFINITY, above = -INFINITY, below = INFINITY;
    for (Py_ssize_t i = 0; i < PyList_Size(across); i++) {
        if (!pc_read_fields(PyList_GetItem(across, i), rule, RULE_FIELDS)) return NULL;
        if (!(PC_MIN(rule[END], box[X1]) - PC_MAX(rule[START], box[X0]) > share * (box[X1] - box[X0]))) continue;
        if (rule[POSITION] < box[Y0]) above = PC_MAX(rule[POSITION], above);
        if (rule[POSITION] > box[Y1]) below = PC_MIN(rule[POSITION], below);
    }
    for (Py_ssize_t i = 0; i < PyList_Size(down); i++) {
        if (!pc_read_fields(PyList_GetItem(down, i), rule, RULE_FIELDS)) return NULL;
        if (!(left < rule[POSITION] && rule[POSITION] < right)) continue;
        if (rule[START] < box[Y0] && box[Y0] < rule[END]) top = PC_MIN(rule[START], top);
        if (rule[START] < box[Y1] && box[Y1] < rule[END]) foot = PC_MAX(rule[END], foot);
    }
    return Py_BuildValue("dddd", above, below, top, foot);
}
