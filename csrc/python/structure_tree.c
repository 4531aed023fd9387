/* Makes the StructureNode records of the arrays that pc_read_structure wrote. */
#include "python/graph.h"
#include "python/values.h"

typedef struct {
    const char *nodes, *contents, *roles, *text;
    Py_ssize_t nodes_size, contents_size, roles_size, text_size;
    PyObject *type, *decode;
} arrays;

/* What is gathered for a node before its record is made. */
typedef struct {
    PyObject *content;
    Py_ssize_t count, filled;
    long depth;
} gathered;

static PyObject *refuse(void) {
    return PyErr_Format(PyExc_ValueError, "the arrays are not those of a structure tree");
}

static bool is_printable_ascii(const char *text, size_t length) {
    while (length && (uint8_t)(text[length - 1] - ' ') <= '~' - ' ') length--;
    return !length;
}

static PyObject *make_text(const arrays *a, pc_structure_text text) {
    if (text.tag == PC_TAG_NULL) return Py_NewRef(Py_None);
    if (text.start > (uint64_t)a->text_size || text.length > (uint64_t)a->text_size - text.start) return refuse();
    const char *bytes = a->text + text.start;
    Py_ssize_t length = (Py_ssize_t)text.length;
    if (text.tag == PC_TAG_NAME) return pc_make_name(bytes, length);
    if (is_printable_ascii(bytes, (size_t)length)) return PyUnicode_FromStringAndSize(bytes, length);
    return PyObject_CallFunction(a->decode, "y#", bytes, length);
}

static PyObject *make_roles(const arrays *a) {
    PyObject *roles = PyList_New(0);
    pc_structure_text role;
    for (size_t at = 0; roles && at + sizeof role <= (size_t)a->roles_size; at += sizeof role) {
        memcpy(&role, a->roles + at, sizeof role);
        pc_append(&roles, make_text(a, role));
    }
    return roles;
}

/* Gives each node the tuple of its content. */
static bool gather_contents(const arrays *a, gathered *nodes, size_t count) {
    pc_structure_content piece;
    for (size_t at = 0; at + sizeof piece <= (size_t)a->contents_size; at += sizeof piece) {
        memcpy(&piece, a->contents + at, sizeof piece);
        if (piece.node >= count) return refuse(), false;
        nodes[piece.node].count++;
    }
    for (size_t i = 0; i < count; i++)
        if (!(nodes[i].content = PyTuple_New(nodes[i].count))) return false;
    for (size_t at = 0; at + sizeof piece <= (size_t)a->contents_size; at += sizeof piece) {
        memcpy(&piece, a->contents + at, sizeof piece);
        gathered *node = &nodes[piece.node];
        PyObject *pair = PC_TUPLE(PyLong_FromUnsignedLong(piece.page_index), PyLong_FromLongLong(piece.mcid));
        if (!pair || PyTuple_SetItem(node->content, node->filled++, pair) < 0) return false;
    }
    return true;
}

static PyObject *make_node(const arrays *a, PyObject *roles, gathered *nodes, size_t index) {
    pc_structure_node node;
    memcpy(&node, a->nodes + index * sizeof node, sizeof node);
    if (node.parent >= (int64_t)index || node.role >= (size_t)PyList_Size(roles)) return refuse();
    nodes[index].depth = node.parent < 0 ? 0 : nodes[node.parent].depth + 1;
    PyObject *alt = make_text(a, node.alt), *actual_text = alt ? make_text(a, node.actual_text) : NULL;
    PyObject *language = actual_text ? make_text(a, node.language) : NULL;
    return PC_RECORD(a->type, pc_share(PyList_GetItem(roles, node.role)), pc_make_index(node.parent),
                     PyLong_FromLong(nodes[index].depth), pc_share(nodes[index].content), alt, actual_text, language,
                     PyLong_FromUnsignedLong(node.row_span), PyLong_FromUnsignedLong(node.col_span));
}

PyObject *pc_make_structure_nodes(PyObject *Py_UNUSED(module), PyObject *arguments) {
    arrays a;
    if (!PyArg_ParseTuple(arguments, "y#y#y#y#O&O", &a.nodes, &a.nodes_size, &a.contents, &a.contents_size, &a.roles,
                          &a.roles_size, &a.text, &a.text_size, pc_record_type, &a.type, &a.decode))
        return NULL;
    size_t count = (size_t)a.nodes_size / sizeof(pc_structure_node);
    gathered *nodes = PyMem_Calloc(count, sizeof *nodes);
    if (!nodes) return PyErr_NoMemory();
    PyObject *roles = make_roles(&a), *made = roles && gather_contents(&a, nodes, count) ? PyList_New(0) : NULL;
    for (size_t i = 0; made && i < count; i++) pc_append(&made, make_node(&a, roles, nodes, i));
    for (size_t i = 0; i < count; i++) Py_XDECREF(nodes[i].content);
    Py_XDECREF(roles);
    PyMem_Free(nodes);
    return made;
}
