/* CharArray: the characters of a page as one read-only buffer of records. */
#include "python/page_data.h"

#include <structmember.h>

typedef struct {
    PyObject_HEAD pc_char *records;
    Py_ssize_t count, record_size;
    PyObject *font_names, *colors;
} char_array;

/* pc_char, in the notation of PEP 3118. */
static const char FORMAT[] = "T{w:text:f:x0:f:y0:f:x1:f:y1:f:font_size:f:rotation:I:font:i:color:i:stroking_color:"
                             "I:run_id:i:mcid:?:bold:?:italic:?:visible:x}";

PyObject *pc_page_char_array(PyObject *self, PyObject *arguments) {
    pc_page_data *page = (pc_page_data *)self;
    PyObject *list, *module = PyType_GetModule(Py_TYPE(self));
    size_t count, total = 0;
    if (!module || !PyArg_ParseTuple(arguments, "O", &list) || !pc_prepare_shared(page)) return NULL;
    int32_t *flow = pc_read_ids(page, list, true, &count);
    PyObject *type = flow ? PyObject_GetAttrString(module, "CharArray") : NULL;
    char_array *array = type ? (char_array *)PyType_GenericAlloc((PyTypeObject *)type, 0) : NULL;
    for (size_t i = 0; array && i < count; i++)
        total += pc_segment_at(page, flow[i]) ? pc_segment_at(page, flow[i])->chars.length : 0;
    if (array && !(array->records = PyMem_Malloc(total * sizeof(pc_char)))) {
        Py_CLEAR(array);
        PyErr_NoMemory();
    }
    for (size_t i = 0; array && i < count; i++) {
        const pc_segment *segment = pc_segment_at(page, flow[i]);
        if (!segment) continue;
        memcpy(array->records + array->count, page->content.chars + segment->chars.start,
               segment->chars.length * sizeof(pc_char));
        array->count += segment->chars.length;
    }
    if (array) {
        array->record_size = sizeof(pc_char);
        array->font_names = pc_share(page->font_names);
        array->colors = pc_share(page->colors);
    }
    PyMem_Free(flow);
    Py_XDECREF(type);
    return (PyObject *)array;
}

/* CharArray(records, font_names, colors), which is how pickle makes one. */
static PyObject *new_array(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    const char *records;
    Py_ssize_t size;
    PyObject *font_names, *colors;
    if (!PyArg_ParseTuple(arguments, "y#O!O!", &records, &size, &PyTuple_Type, &font_names, &PyTuple_Type, &colors))
        return NULL;
    if ((size_t)size % sizeof(pc_char) || (keywords && PyDict_Size(keywords)))
        return PyErr_Format(PyExc_ValueError, "a CharArray is made of whole records, font names and colours");
    char_array *array = (char_array *)PyType_GenericAlloc(type, 0);
    if (!array) return NULL;
    if (!(array->records = PyMem_Malloc((size_t)size))) {
        Py_DECREF(array);
        return PyErr_NoMemory();
    }
    memcpy(array->records, records, (size_t)size);
    array->record_size = sizeof(pc_char);
    array->count = size / array->record_size;
    array->font_names = pc_share(font_names);
    array->colors = pc_share(colors);
    return (PyObject *)array;
}

static PyObject *value_of(PyObject *self) {
    char_array *array = (char_array *)self;
    return Py_BuildValue("y#OO", array->records, array->count * array->record_size, array->font_names, array->colors);
}

static PyObject *reduce(PyObject *self, PyObject *Py_UNUSED(none)) {
    return Py_BuildValue("ON", Py_TYPE(self), value_of(self));
}

static PyObject *compare(PyObject *self, PyObject *other, int operation) {
    if (Py_TYPE(self) != Py_TYPE(other) || (operation != Py_EQ && operation != Py_NE))
        return Py_NewRef(Py_NotImplemented);
    PyObject *ours = value_of(self), *theirs = ours ? value_of(other) : NULL;
    PyObject *result = theirs ? PyObject_RichCompare(ours, theirs, operation) : NULL;
    Py_XDECREF(ours);
    Py_XDECREF(theirs);
    return result;
}

static void free_array(PyObject *self) {
    char_array *array = (char_array *)self;
    PyMem_Free(array->records);
    Py_XDECREF(array->font_names);
    Py_XDECREF(array->colors);
    pc_free_object(self);
}

static int get_buffer(PyObject *self, Py_buffer *view, int flags) {
    char_array *array = (char_array *)self;
    if (PyBuffer_FillInfo(view, self, array->records, array->count * array->record_size, 1, flags) < 0) return -1;
    if (!(flags & PyBUF_FORMAT)) return 0; /* the caller wants plain bytes */
    view->format = (char *)FORMAT;
    view->itemsize = array->record_size;
    if (view->shape) view->shape = &array->count;
    if (view->strides) view->strides = &array->record_size;
    return 0;
}

static Py_ssize_t get_length(PyObject *self) {
    return ((char_array *)self)->count;
}

static PyObject *describe(PyObject *self) {
    return PyUnicode_FromFormat("<CharArray of %zd characters>", get_length(self));
}

static PyMemberDef members[] = {
    {"font_names", T_OBJECT_EX, offsetof(char_array, font_names), READONLY, "What the field ``font`` indexes."},
    {"colors", T_OBJECT_EX, offsetof(char_array, colors), READONLY,
     "What the fields ``color`` and ``stroking_color`` index; they are -1 for none."},
    {0},
};

static PyMethodDef methods[] = {{"__reduce__", reduce, METH_NOARGS, NULL}, {0}};

static PyType_Slot slots[] = {
    {Py_tp_doc,
     "The characters of a page as one read-only buffer of records, which ``numpy.asarray`` takes without a copy."},
    {Py_tp_new, new_array},
    {Py_tp_dealloc, free_array},
    {Py_tp_richcompare, compare},
    {Py_tp_methods, methods},
    {Py_tp_members, members},
    {Py_tp_repr, describe},
    {Py_bf_getbuffer, get_buffer},
    {Py_sq_length, get_length},
    {0}};

PyType_Spec pc_char_array_spec = {"pdfcore.CharArray", sizeof(char_array), 0, Py_TPFLAGS_DEFAULT, slots};
