/* Writes records as JSON. The standard library's encoder would need a dict for each of a book's million words, and
 * would search for the shortest digits of numbers that are good to a thousandth. */
#include "python/json.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "python/values.h"

#define LARGEST_WITH_FRACTION 1e15 /* its thousandths still fit 64 bits */

typedef struct {
    char *data;
    size_t size, capacity;
    Py_ssize_t most;
    PyObject *names;
} writer;

static bool put_value(writer *out, PyObject *value);

static bool put(writer *out, const char *bytes, size_t count) {
    if (count > out->capacity - out->size) {
        if (out->size + count > (size_t)out->most) return PyErr_Format(PyExc_OverflowError, "too much JSON");
        size_t capacity = PC_MIN(2 * (out->size + count), (size_t)out->most);
        char *data = PyMem_Realloc(out->data, capacity);
        if (!data) return PyErr_NoMemory();
        out->data = data;
        out->capacity = capacity;
    }
    if (count) memcpy(out->data + out->size, bytes, count);
    out->size += count;
    return true;
}

#define PUT(out, literal) put(out, literal, sizeof(literal) - 1)

static bool put_escape(writer *out, unsigned char byte) {
    if (byte == '\n') return PUT(out, "\\n");
    char escape[8];
    return put(out, escape, (size_t)snprintf(escape, sizeof escape, byte < ' ' ? "\\u%04x" : "\\%c", byte));
}

static bool put_quoted(writer *out, const char *text, Py_ssize_t size) {
    Py_ssize_t start = 0;
    if (!PUT(out, "\"")) return false;
    for (Py_ssize_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (byte >= ' ' && byte != '"' && byte != '\\') continue;
        if (!put(out, text + start, (size_t)(i - start)) || !put_escape(out, byte)) return false;
        start = i + 1;
    }
    return put(out, text + start, (size_t)(size - start)) && PUT(out, "\"");
}

static bool put_string(writer *out, PyObject *string) {
    Py_ssize_t size;
    const char *text = PyUnicode_AsUTF8AndSize(string, &size);
    if (text) return put_quoted(out, text, size);
    PyErr_Clear(); /* a lone surrogate, as in a file name that is not UTF-8 */
    PyObject *bytes = PyUnicode_AsEncodedString(string, "utf-8", "surrogatepass");
    bool done = bytes && put_quoted(out, PyBytes_AsString(bytes), PyBytes_Size(bytes));
    Py_XDECREF(bytes);
    return done;
}

/* Writes a number by its repr, which suits integers and very large floats. */
static bool put_spelled(writer *out, PyObject *number) {
    Py_ssize_t size;
    PyObject *spelled = PyObject_Repr(number);
    const char *text = spelled ? PyUnicode_AsUTF8AndSize(spelled, &size) : NULL;
    bool done = text && put(out, text, (size_t)size);
    Py_XDECREF(spelled);
    return done;
}

static bool put_float(writer *out, PyObject *number) {
    double value = PyFloat_AsDouble(number);
    if (!isfinite(value)) return PUT(out, "null");
    if (fabs(value) >= LARGEST_WITH_FRACTION) return put_spelled(out, number);
    char digits[24], *end = digits + sizeof digits, *start = end;
    long long thousandths = llround(value * 1000);
    long long rest = llabs(thousandths);
    for (int place = 0; rest || place <= 3; place++, rest /= 10) {
        if (place == 3) *--start = '.';
        *--start = (char)('0' + rest % 10);
    }
    if (thousandths < 0) *--start = '-';
    while (end[-1] == '0' && end[-2] != '.') end--;
    return put(out, start, (size_t)(end - start));
}

static bool put_member(writer *out, bool is_first, PyObject *name, PyObject *value) {
    PyObject *key = name && value ? PyObject_Str(name) : NULL;
    bool done = key && (is_first || PUT(out, ",")) && put_string(out, key) && PUT(out, ":") && put_value(out, value);
    Py_XDECREF(key);
    return done;
}

static bool put_dict(writer *out, PyObject *dict) {
    PyObject *name, *value;
    Py_ssize_t position = 0;
    bool done = PUT(out, "{");
    for (bool is_first = true; done && PyDict_Next(dict, &position, &name, &value); is_first = false)
        done = put_member(out, is_first, name, value);
    return done && PUT(out, "}");
}

static bool put_record(writer *out, PyObject *record, PyObject *names) {
    Py_ssize_t count = PyTuple_Size(names);
    bool done = count >= 0 && PUT(out, "{");
    Py_ssize_t i = 0;
    for (; done && i < count && i < Py_SIZE(record); i++)
        done = put_member(out, i == 0, PyTuple_GetItem(names, i), PyTuple_GetItem(record, i));
    for (; done && i < count; i++) { /* further names are attributes outside the tuple */
        PyObject *name = PyTuple_GetItem(names, i), *value = PyObject_GetAttr(record, name);
        done = value && put_member(out, i == 0, name, value);
        Py_XDECREF(value);
    }
    return done && PUT(out, "}");
}

static bool put_array(writer *out, PyObject *items, PyObject *(*item_at)(PyObject *, Py_ssize_t)) {
    bool done = PUT(out, "[");
    for (Py_ssize_t i = 0; done && i < Py_SIZE(items); i++)
        done = (i == 0 || PUT(out, ",")) && put_value(out, item_at(items, i));
    return done && PUT(out, "]");
}

static bool put_container(writer *out, PyObject *value) {
    if (PyList_Check(value)) return put_array(out, value, PyList_GetItem);
    if (PyDict_Check(value)) return put_dict(out, value);
    if (!PyTuple_Check(value)) return PyErr_Format(PyExc_TypeError, "%R has no form in JSON", Py_TYPE(value));
    PyObject *names = PyObject_GetItem(out->names, (PyObject *)Py_TYPE(value));
    bool done = names && (names == Py_None ? put_array(out, value, PyTuple_GetItem) : put_record(out, value, names));
    Py_XDECREF(names);
    return done;
}

static bool put_value(writer *out, PyObject *value) {
    if (PyFloat_CheckExact(value)) return put_float(out, value);
    if (PyUnicode_Check(value)) return put_string(out, value);
    if (PyLong_CheckExact(value)) return put_spelled(out, value);
    if (value == Py_None) return PUT(out, "null");
    if (PyBool_Check(value)) return value == Py_True ? PUT(out, "true") : PUT(out, "false");
    if (Py_EnterRecursiveCall(" while writing JSON")) return false;
    bool done = put_container(out, value);
    Py_LeaveRecursiveCall();
    return done;
}

PyObject *pc_write_json(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *value;
    writer out = {0};
    if (!PyArg_ParseTuple(arguments, "OOn", &value, &out.names, &out.most)) return NULL;
    PyObject *json =
        put_value(&out, value) ? PyUnicode_DecodeUTF8(out.data, (Py_ssize_t)out.size, "surrogatepass") : NULL;
    PyMem_Free(out.data);
    return json;
}
