/* Makers of the Python values that records hold. All return a new reference, or null with an exception set. */
#ifndef PC_PYTHON_VALUES_H
#define PC_PYTHON_VALUES_H

#include "python/cpython.h" /* before any standard header */

#include <math.h>
#include <stdbool.h>
#include <string.h>

#include "base/platform.h"
#include "pdfcore.h"

/* Makes an instance of `type`, tuple or a subclass. It steals the references to the fields; if any is null, so is the
 * result. The fields must hold no mutable container, as the garbage collector does not track the record. */
PyObject *pc_make_record(PyObject *type, PyObject **fields, size_t count);
#define PC_RECORD(type, ...)                                                                                           \
    pc_make_record(type, (PyObject *[]){__VA_ARGS__}, sizeof((PyObject *[]){__VA_ARGS__}) / sizeof(PyObject *))

#define PC_TUPLE(...) PC_RECORD((PyObject *)&PyTuple_Type, __VA_ARGS__)

/* From this version on a tuple caches its hash, in a field that only its own constructor sets up. */
enum { PC_TUPLES_CACHE_HASHES = 0x030E0000 };

/* The tuples of earlier versions were compared with their cpython/tupleobject.h, and `make test-pythons` tries them. */
enum { PC_FIRST_UNKNOWN_TUPLES = 0x03100000 };

/* The bytes before a tuple's items, on the versions of CPython whose tuples are known. */
PC_INLINE size_t pc_tuple_head_size(void) {
    return sizeof(PyVarObject) + (Py_Version >= PC_TUPLES_CACHE_HASHES ? sizeof(Py_hash_t) : 0);
}

/* Marks the hash of a tuple that was just allocated as not yet computed. Only for a version that caches hashes. */
PC_INLINE void pc_reset_tuple_hash(void *tuple) {
    *(Py_hash_t *)((PyVarObject *)tuple + 1) = -1;
}

/* record_types.c: see _objects.pyi. */
PyObject *pc_new_record_type(PyObject *module, PyObject *arguments);

/* Makes many records of one type. The limited API has only slow ways to fill a tuple, so on the versions of CPython
 * whose tuples are known, this writes their items itself. */
typedef struct {
    PyObject *type;
    Py_ssize_t items_at; /* in a record; 0 if that is not known */
} pc_record_maker;

/* False, with an exception set, if `type` cannot be examined. */
bool pc_start_records(pc_record_maker *maker, PyObject *type);

/* Like pc_make_record. */
PC_INLINE PyObject *pc_next_record(const pc_record_maker *maker, PyObject **fields, size_t count) {
    if (!maker->items_at) return pc_make_record(maker->type, fields, count);
    PyVarObject *record = PyObject_GC_NewVar(PyVarObject, (PyTypeObject *)maker->type, (Py_ssize_t)count);
    bool is_whole = record != NULL;
    if (is_whole) {
        if ((size_t)maker->items_at > sizeof *record) pc_reset_tuple_hash(record);
        PyObject **items = (PyObject **)((char *)record + maker->items_at);
        for (size_t i = 0; i < count; i++) is_whole &= (items[i] = fields[i]) != NULL;
        if (!is_whole) Py_CLEAR(record); /* with the fields that it has */
    } else {
        for (size_t i = 0; i < count; i++) Py_XDECREF(fields[i]);
    }
    return (PyObject *)record;
}
#define PC_NEXT_RECORD(maker, ...)                                                                                     \
    pc_next_record(maker, (PyObject *[]){__VA_ARGS__}, sizeof((PyObject *[]){__VA_ARGS__}) / sizeof(PyObject *))

/* Makes a tuple of a list, which may be null, and steals its reference. */
PyObject *pc_finish_tuple(PyObject *list);
/* Gives a record an attribute outside its tuple. It steals both references, and returns the record or null. */
PyObject *pc_with_attribute(PyObject *record, PyObject *name, PyObject *value);

/* A converter for PyArg_ParseTuple that accepts a subclass of tuple. */
int pc_record_type(PyObject *argument, void *out);

/* Rounds to a thousandth, which hides the noise of single precision. */
PC_INLINE double pc_rounded(float value) {
    const double rounder = 6755399441055744.0; /* adding 1.5 * 2^52 rounds to a whole number */
    return isfinite(value) ? (((double)value * 1000 + rounder) - rounder) / 1000 : value;
}

/* Makes a float that is rounded so. */
PC_INLINE PyObject *pc_make_number(float value) {
    return PyFloat_FromDouble(pc_rounded(value));
}

PC_INLINE PyObject *pc_make_point(float x, float y) {
    return PC_TUPLE(pc_make_number(x), pc_make_number(y));
}

/* The last float made for one field. Neighbours often share a value, and then share the object. */
typedef struct {
    float value;
    PyObject *object;
} pc_recent;

PC_INLINE PyObject *pc_shared_number(pc_recent *recent, float value) {
    if (!recent->object || recent->value != value) {
        Py_XDECREF(recent->object);
        *recent = (pc_recent){value, pc_make_number(value)};
    }
    Py_XINCREF(recent->object);
    return recent->object;
}

PC_INLINE PyObject *pc_share(PyObject *object) {
    Py_XINCREF(object);
    return object;
}

/* Ends the tp_dealloc of a heap type that the collector does not track. Each instance holds a reference to its type. */
PC_INLINE void pc_free_object(PyObject *self) {
    PyObject *type = (PyObject *)Py_TYPE(self);
    PyObject_Free(self);
    Py_DECREF(type);
}

PC_INLINE PyObject *pc_make_bool(bool value) {
    return pc_share(value ? Py_True : Py_False);
}

/* Makes an int, or None for a negative number. */
PC_INLINE PyObject *pc_make_index(int32_t value) {
    return value < 0 ? pc_share(Py_None) : PyLong_FromLong(value);
}

/* Appends `item`, and steals its reference. On failure it clears `*list`, and returns false. */
bool pc_append(PyObject **list, PyObject *item);
/* Joins a list of strings, which may be null, and steals its reference. */
PyObject *pc_join_parts(PyObject *parts, const char *between);

/* Reads the first `count` fields of a tuple as numbers. */
bool pc_read_fields(PyObject *record, double *fields, size_t count);
/* A converter for PyArg_ParseTuple from a box to four doubles. Its own "(dddd)" is slow for a subclass of tuple. */
int pc_read_sides(PyObject *box, void *sides);
PyObject *pc_box_of_sides(PyObject *type, const double sides[4]);

#endif
