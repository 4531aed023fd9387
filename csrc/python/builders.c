/* BlockBuilder: the lines of one block, and its kind and level while Python decides them. */
#include "python/blocks.h"

#include <structmember.h>

#define FIELDS(X)                                                                                                      \
    X(kind)                                                                                                            \
    X(first)                                                                                                           \
    X(lines) X(column) X(edge) X(marker) X(index) X(flags) X(size) X(level) X(is_pseudocode) X(is_ruled) X(breaks)

static void free_builder(PyObject *self) {
#define RELEASE(name) Py_XDECREF(((pc_builder *)self)->name);
    FIELDS(RELEASE)
    pc_free_object(self);
}

bool pc_is_builder_type(PyTypeObject *type) {
    return PyType_GetSlot(type, Py_tp_dealloc) == (void *)free_builder;
}

const pc_builder *pc_as_builder(PyObject *object) {
    const pc_builder *builder = (pc_builder *)object;
#define IS_SET(name) &&builder->name
    if (object && pc_is_builder_type(Py_TYPE(object)) FIELDS(IS_SET)) return builder;
    if (!PyErr_Occurred()) PyErr_SetString(PyExc_TypeError, "not a whole BlockBuilder");
    return NULL;
}

PyObject *pc_make_builder(PyTypeObject *type, PyObject *kind, PyObject *lines, PyObject *column, PyObject *edge,
                          Py_ssize_t index) {
    PyObject *first = lines ? PyList_GetItem(lines, 0) : NULL;
    const pc_line *line = pc_as_line(first);
    pc_builder *builder = line ? PyObject_New(pc_builder, type) : NULL;
    if (!builder) {
        Py_XDECREF(lines);
        return NULL;
    }
    builder->lines = lines;
    builder->kind = pc_share(kind);
    builder->first = pc_share(first);
    builder->column = pc_share(column);
    builder->edge = pc_share(edge);
    builder->marker = PyUnicode_FromStringAndSize("", 0);
    builder->index = PyLong_FromSsize_t(index);
    builder->flags = PyLong_FromUnsignedLong(line->flags);
    builder->size = PyFloat_FromDouble(line->size);
    builder->level = PyLong_FromLong(0);
    builder->is_pseudocode = pc_make_bool(false);
    builder->is_ruled = pc_make_bool(false);
    builder->breaks = PyTuple_New(0);
    return pc_checked((PyObject *)builder);
}

static PyObject *new_builder(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    (void)keywords;
    PyObject *kind, *lines, *column, *edge;
    if (!PyArg_UnpackTuple(arguments, "BlockBuilder", 4, 4, &kind, &lines, &column, &edge)) return NULL;
    return pc_make_builder(type, kind, pc_share(lines), column, edge, 0);
}

static PyObject *get_text(PyObject *self, void *unused) {
    (void)unused;
    pc_lines lines;
    if (!pc_read_lines(((pc_builder *)self)->lines, &lines)) return NULL;
    pc_buffer text = {0};
    pc_write_lines(&text, lines.at, lines.count, ' ');
    PyMem_Free(lines.at);
    return pc_finish_string(&text);
}

#define MEMBER(name) {#name, T_OBJECT_EX, offsetof(pc_builder, name), 0, NULL},
static PyMemberDef members[] = {FIELDS(MEMBER){0}};
static PyGetSetDef getters[] = {{"text", get_text, NULL, NULL, NULL}, {0}};
static PyType_Slot slots[] = {
    {Py_tp_new, new_builder}, {Py_tp_dealloc, free_builder}, {Py_tp_members, members}, {Py_tp_getset, getters}, {0}};

PyType_Spec pc_builder_spec = {"pdfcore._native._objects.BlockBuilder", sizeof(pc_builder), 0, Py_TPFLAGS_DEFAULT,
                               slots};

static bool opens_with_any(const pc_line *line, pc_utf8 initials) {
    uint32_t first = pc_first_of(line->text);
    while (initials.start < initials.end)
        if (pc_take_first(&initials) == first) return true;
    return false;
}

PyObject *pc_builders_with(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *builders;
    unsigned flags;
    double largest = 0;
    pc_utf8 initials = {0};
    if (!PyArg_ParseTuple(arguments, "O!I|dO&", &PyList_Type, &builders, &flags, &largest, pc_bytes_argument,
                          &initials))
        return NULL;
    PyObject *found = PyList_New(0);
    for (Py_ssize_t i = 0, count = PyList_Size(builders); found && i < count; i++) {
        const pc_builder *builder = pc_as_builder(PyList_GetItem(builders, i));
        const pc_line *first = builder ? pc_as_line(builder->first) : NULL;
        if (!first) break;
        if (first->size <= largest || (first->flags & flags && (!initials.start || opens_with_any(first, initials))))
            pc_append(&found, PyLong_FromSsize_t(i));
    }
    return pc_checked(found);
}

PyObject *pc_first_of_kind(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *builders, *kind;
    if (!PyArg_ParseTuple(arguments, "O!U", &PyList_Type, &builders, &kind)) return NULL;
    for (Py_ssize_t i = 0; i < PyList_Size(builders); i++) {
        const pc_builder *builder = pc_as_builder(PyList_GetItem(builders, i));
        int order = builder ? PyUnicode_Compare(builder->kind, kind) : -1;
        if (!order) return PyLong_FromSsize_t(i);
        if (order == -1 && PyErr_Occurred()) return NULL;
    }
    return pc_share(Py_None);
}

typedef struct {
    const pc_line *first, *last; /* null if there is no such block */
    Py_ssize_t count;
} block_ends;

static block_ends ends_of(PyObject *builders, Py_ssize_t index) {
    if (index >= PyList_Size(builders)) return (block_ends){0};
    const pc_builder *builder = pc_as_builder(PyList_GetItem(builders, index));
    Py_ssize_t count = builder ? PyList_Size(builder->lines) : -1;
    const pc_line *last = count < 0 ? NULL : pc_as_line(PyList_GetItem(builder->lines, count - 1));
    const pc_line *first = last ? pc_as_line(builder->first) : NULL;
    return first ? (block_ends){first, last, count} : (block_ends){0};
}

static bool is_close(const pc_line *above, const pc_line *below, double white) {
    return above && below && below->baseline - above->baseline >= 0 && below->baseline - above->baseline < white;
}

PyObject *pc_free_standing(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *builders;
    Py_ssize_t most_lines;
    double white_ems;
    if (!PyArg_ParseTuple(arguments, "O!nd", &PyList_Type, &builders, &most_lines, &white_ems)) return NULL;
    PyObject *found = PyList_New(0);
    block_ends before = {0}, own = ends_of(builders, 0);
    for (Py_ssize_t i = 0; found && own.first; i++) {
        block_ends after = ends_of(builders, i + 1);
        double white = white_ems * own.first->size;
        if (own.count <= most_lines && !(own.last->flags & (PC_TRAIT_ENDS_PUNCTUATION | PC_STYLE_FLAG_FLOAT)) &&
            !is_close(before.last, own.first, white) && !is_close(own.last, after.first, white))
            pc_append(&found, pc_share(PyList_GetItem(builders, i)));
        before = own, own = after;
    }
    return pc_checked(found);
}
