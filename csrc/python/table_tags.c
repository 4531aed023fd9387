/* Places the cells of tagged tables, and finds their words. */
#include "python/table_grid.h"

#include <math.h>

enum { ROLE, PARENT, CONTENT = 3, ROW_SPAN = 7, COL_SPAN, NODE_FIELDS }; /* of a StructureNode */

/* What a node hands down. */
typedef struct {
    PyObject *cell; /* a TaggedCell, or null */
    bool is_in_table, is_in_head;
} context;

/* The table that is being read. Its cells are placed as in HTML: each at the first free column of its row. */
typedef struct {
    PyObject *cell_type;
    PyObject *by_page; /* the result */
    PyObject *pages;   /* the table's own part on each page */
    long row, column, most_columns;
    long *filled_to; /* for each column, the last row that a cell covers */
} layout;

static bool has_role(PyObject *node, const char *role) {
    return PyUnicode_CompareWithASCIIString(PyTuple_GetItem(node, ROLE), role) == 0;
}

static void start_table(layout *l) {
    PyDict_Clear(l->pages);
    l->row = -1, l->column = 0;
    for (long i = 0; i <= l->most_columns; i++) l->filled_to[i] = -1;
}

static PyObject *place_cell(layout *l, PyObject *node, bool is_header) {
    long rows = PyLong_AsLong(PyTuple_GetItem(node, ROW_SPAN)),
         columns = PyLong_AsLong(PyTuple_GetItem(node, COL_SPAN));
    if (rows < 1 || columns < 1 || rows > INT16_MAX || columns > INT16_MAX)
        return PyErr_Format(PyExc_ValueError, "a cell's span is out of range");
    while (l->row >= 0 && l->filled_to[l->column] >= l->row) l->column++;
    long first = l->column, bottom = l->row + rows - 1;
    l->column = PC_MIN(first + columns, l->most_columns);
    for (long i = first; i < l->column; i++) l->filled_to[i] = bottom;
    return PC_RECORD(l->cell_type, PyLong_FromLong(l->row), PyLong_FromLong(bottom), PyLong_FromLong(first),
                     PyLong_FromLong(PC_MAX(first, l->column - 1)), pc_make_bool(is_header));
}

/* Borrows the value of a key. A missing one is first made as an empty list or dict, and `*is_new` is set. */
static PyObject *get_or_add(PyObject *dict, PyObject *key, bool is_list, bool *is_new) {
    PyObject *value = PyDict_GetItemWithError(dict, key);
    if ((*is_new = !value && !PyErr_Occurred())) {
        value = is_list ? PyList_New(0) : PyDict_New();
        bool is_stored = value && PyDict_SetItem(dict, key, value) == 0;
        Py_XDECREF(value);
        return is_stored ? value : NULL;
    }
    return value;
}

static bool add_content(const layout *l, PyObject *content, PyObject *cell) {
    for (Py_ssize_t i = 0; i < Py_SIZE(content); i++) {
        PyObject *piece = PyTuple_GetItem(content, i), *mcid = PyTuple_GetItem(piece, 1);
        bool is_new;
        PyObject *part = mcid ? get_or_add(l->pages, PyTuple_GetItem(piece, 0), false, &is_new) : NULL;
        if (!part || PyDict_SetItem(part, mcid, cell) < 0) return false;
        if (!is_new) continue;
        PyObject *tables = get_or_add(l->by_page, PyTuple_GetItem(piece, 0), true, &is_new);
        if (!tables || PyList_Append(tables, part) < 0) return false;
    }
    return true;
}

/* Nodes come depth first, so a table ends before the next starts. */
static bool add_node(layout *l, PyObject *node, context *contexts, Py_ssize_t index) {
    if (!PyTuple_Check(node) || Py_SIZE(node) != NODE_FIELDS || !PyUnicode_Check(PyTuple_GetItem(node, ROLE)) ||
        !PyTuple_Check(PyTuple_GetItem(node, CONTENT)))
        return PyErr_Format(PyExc_TypeError, "not a node"), false;
    PyObject *link = PyTuple_GetItem(node, PARENT);
    Py_ssize_t parent = link == Py_None ? -1 : PyLong_AsSsize_t(link);
    if (link != Py_None && (parent < 0 || parent >= index))
        return PyErr_Format(PyExc_IndexError, "a node's parent must come before it"), false;
    context *own = &contexts[index];
    if (parent < 0 || !contexts[parent].is_in_table) {
        if ((own->is_in_table = has_role(node, "Table"))) start_table(l);
        return true;
    }
    *own = contexts[parent];
    Py_XINCREF(own->cell);
    if (!own->cell) {
        bool is_header = has_role(node, "TH");
        if (has_role(node, "TR")) l->row++, l->column = 0;
        if ((is_header || has_role(node, "TD")) && !(own->cell = place_cell(l, node, own->is_in_head || is_header)))
            return false;
        own->is_in_head |= has_role(node, "THead");
    }
    return !own->cell || add_content(l, PyTuple_GetItem(node, CONTENT), own->cell);
}

PyObject *pc_tagged_cells(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *sequence;
    layout l = {0};
    unsigned short most_columns;
    if (!PyArg_ParseTuple(arguments, "OHO&", &sequence, &most_columns, pc_record_type, &l.cell_type)) return NULL;
    PyObject *nodes = PySequence_Tuple(sequence);
    if (!nodes) return NULL;
    context *contexts = PyMem_Calloc((size_t)Py_SIZE(nodes), sizeof *contexts);
    l.most_columns = most_columns;
    l.filled_to = PyMem_Calloc((size_t)most_columns + 1, sizeof *l.filled_to);
    l.pages = contexts && l.filled_to ? PyDict_New() : PyErr_NoMemory();
    l.by_page = l.pages ? PyDict_New() : NULL;
    for (Py_ssize_t i = 0; l.by_page && i < Py_SIZE(nodes); i++)
        if (!add_node(&l, PyTuple_GetItem(nodes, i), contexts, i)) Py_CLEAR(l.by_page);
    for (Py_ssize_t i = 0; contexts && i < Py_SIZE(nodes); i++) Py_XDECREF(contexts[i].cell);
    PyMem_Free(contexts);
    PyMem_Free(l.filled_to);
    Py_XDECREF(l.pages);
    Py_DECREF(nodes);
    return l.by_page;
}

PyObject *pc_group_by_mcid(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *iterable, *keys = NULL;
    if (!PyArg_ParseTuple(arguments, "O|O!", &iterable, &PyDict_Type, &keys)) return NULL;
    PyObject *words = pc_phrase_tuple(iterable), *groups = words ? PyDict_New() : NULL, *group = NULL;
    for (Py_ssize_t i = 0; groups && i < Py_SIZE(words); i++) {
        if (!i || pc_phrase_at(words, i)->mcid != pc_phrase_at(words, i - 1)->mcid) {
            PyObject *mcid = PyLong_FromLong(pc_phrase_at(words, i)->mcid);
            PyObject *key = mcid && keys ? PyDict_GetItemWithError(keys, mcid) : mcid;
            bool is_new;
            group = PyErr_Occurred() ? NULL : get_or_add(groups, key ? key : Py_None, true, &is_new);
            Py_XDECREF(mcid);
        }
        if (!group || PyList_Append(group, PyTuple_GetItem(words, i)) < 0) Py_CLEAR(groups);
    }
    Py_XDECREF(words);
    return groups;
}

PyObject *pc_word_bounds(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *iterable;
    double ems, left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;
    PyObject *words = PyArg_ParseTuple(arguments, "Od", &iterable, &ems) ? pc_phrase_tuple(iterable) : NULL;
    if (!words) return NULL;
    for (Py_ssize_t i = 0; i < Py_SIZE(words); i++) {
        const pc_grid_phrase *word = &pc_phrase_at(words, i)->own;
        double middle = pc_phrase_middle(word), reach = ems * word->size;
        left = PC_MIN(word->left, left), right = PC_MAX(word->right, right);
        top = PC_MIN(middle - reach, top), bottom = PC_MAX(middle + reach, bottom);
    }
    Py_DECREF(words);
    return Py_BuildValue("dddd", left, top, right, bottom);
}
