/* Makes Python values of the objects that pc_graph_read wrote. */
#include "python/graph.h"

#include <stdbool.h>
#include <string.h>

#include "pdfcore.h"

typedef struct {
    const char *at, *end;
    PyObject *reference_type, *stream_type;
} reader;

static const char *take(reader *from, size_t size) {
    if ((size_t)(from->end - from->at) < size) {
        PyErr_SetString(PyExc_ValueError, "the objects are cut short");
        return NULL;
    }
    from->at += size;
    return from->at - size;
}

static bool copy_out(reader *from, void *value, size_t size) {
    const char *bytes = take(from, size);
    if (bytes) memcpy(value, bytes, size);
    return bytes != NULL;
}

static PyObject *read_value(reader *from);

/* Where an interned string is never freed, the names in strangers' files would pile up for the life of the process. */
static bool frees_interned_strings(void) {
#ifdef Py_GIL_DISABLED
    return false;
#else
    return Py_Version >> 16 != 0x030C;
#endif
}

PyObject *pc_make_name(const char *bytes, Py_ssize_t length) {
    PyObject *name = PyUnicode_DecodeUTF8(bytes, length, NULL);
    if (!name && PyErr_ExceptionMatches(PyExc_UnicodeDecodeError)) {
        PyErr_Clear();
        name = PyUnicode_DecodeLatin1(bytes, length, NULL);
    }
    if (name && frees_interned_strings()) PyUnicode_InternInPlace(&name);
    return name;
}

static PyObject *read_array(reader *from, uint32_t count) {
    PyObject *list = PyList_New(count);
    for (uint32_t i = 0; list && i < count; i++) {
        PyObject *item = read_value(from);
        if (!item || PyList_SetItem(list, i, item) < 0) Py_CLEAR(list);
    }
    return list;
}

/* Reads a value into `dict`. Takes over `key`, which is null after a failure. */
static bool read_entry(reader *from, PyObject *dict, PyObject *key) {
    PyObject *value = key ? read_value(from) : NULL;
    bool stored = value && PyDict_SetItem(dict, key, value) == 0;
    Py_XDECREF(key);
    Py_XDECREF(value);
    return stored;
}

static PyObject *read_dict(reader *from, uint32_t count) {
    PyObject *dict = PyDict_New();
    for (uint32_t i = 0; dict && i < count; i++)
        if (!read_entry(from, dict, read_value(from))) Py_CLEAR(dict);
    return dict;
}

static PyObject *read_counted(reader *from, uint8_t tag, uint32_t count) {
    switch (tag) {
    case PC_TAG_NAME: return take(from, count) ? pc_make_name(from->at - count, count) : NULL;
    case PC_TAG_STRING: return take(from, count) ? PyBytes_FromStringAndSize(from->at - count, count) : NULL;
    case PC_TAG_ARRAY: return read_array(from, count);
    case PC_TAG_DICT: return read_dict(from, count);
    case PC_TAG_REFERENCE: return PyObject_CallFunction(from->reference_type, "I", count);
    case PC_TAG_STREAM: return PyObject_CallFunction(from->stream_type, "IN", count, read_value(from));
    default: return PyErr_Format(PyExc_ValueError, "%d is no tag", tag);
    }
}

static PyObject *read_value(reader *from) {
    uint8_t tag;
    int64_t integer;
    double real;
    uint32_t count;
    if (!copy_out(from, &tag, sizeof tag)) return NULL;
    switch (tag) {
    case PC_TAG_NULL: return Py_NewRef(Py_None);
    case PC_TAG_FALSE: return Py_NewRef(Py_False);
    case PC_TAG_TRUE: return Py_NewRef(Py_True);
    case PC_TAG_INTEGER: return copy_out(from, &integer, sizeof integer) ? PyLong_FromLongLong(integer) : NULL;
    case PC_TAG_REAL: return copy_out(from, &real, sizeof real) ? PyFloat_FromDouble(real) : NULL;
    default: return copy_out(from, &count, sizeof count) ? read_counted(from, tag, count) : NULL;
    }
}

PyObject *pc_make_objects(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Py_buffer buffer;
    reader from;
    if (!PyArg_ParseTuple(arguments, "y*OO", &buffer, &from.reference_type, &from.stream_type)) return NULL;
    from.at = buffer.buf;
    from.end = from.at + buffer.len;
    PyObject *objects = PyDict_New();
    for (uint32_t number; objects && from.at < from.end;)
        if (!copy_out(&from, &number, sizeof number) || !read_entry(&from, objects, PyLong_FromUnsignedLong(number)))
            Py_CLEAR(objects);
    PyBuffer_Release(&buffer);
    return objects;
}
