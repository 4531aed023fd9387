/* UserCount: counts the calls that use a document, and frees it when it is closed and the last has left. Only a
 * free-threaded build has it; pdfcore/_native/lending.py says why.
 *
 * It is C because `leave` runs as a finalizer, where Python code would swallow the exception of a signal. */
#include "python/threads.h"
#include "python/values.h"

#ifdef Py_GIL_DISABLED

typedef struct {
    PyObject_HEAD PyObject *free; /* null once it has been called */
    Py_ssize_t users;
    bool is_closed;
} user_count;

static PyObject *enter(PyObject *self, PyObject *Py_UNUSED(none)) {
    user_count *count = (user_count *)self;
    bool is_open;
    PC_LOCK(self);
    is_open = !count->is_closed;
    count->users += is_open;
    PC_UNLOCK();
    return pc_make_bool(is_open);
}

static PyObject *update(PyObject *self, Py_ssize_t leaving, bool closes) {
    user_count *count = (user_count *)self;
    PyObject *due = NULL;
    PC_LOCK(self);
    count->users -= leaving;
    count->is_closed |= closes;
    if (count->is_closed && !count->users) due = count->free, count->free = NULL;
    PC_UNLOCK();
    PyObject *result = due ? PyObject_CallNoArgs(due) : pc_share(Py_None);
    Py_XDECREF(due);
    return result;
}

static PyObject *leave(PyObject *self, PyObject *Py_UNUSED(lent)) {
    return update(self, 1, false);
}

static PyObject *close_count(PyObject *self, PyObject *Py_UNUSED(none)) {
    return update(self, 0, true);
}

static PyObject *new_count(PyTypeObject *type, PyObject *arguments, PyObject *Py_UNUSED(keywords)) {
    PyObject *function;
    if (!PyArg_UnpackTuple(arguments, "UserCount", 1, 1, &function)) return NULL;
    user_count *count = (user_count *)PyType_GenericAlloc(type, 0);
    if (count) count->free = pc_share(function);
    return (PyObject *)count;
}

static void free_count(PyObject *self) {
    Py_XDECREF(((user_count *)self)->free);
    pc_free_object(self);
}

static PyMethodDef methods[] = {{"enter", enter, METH_NOARGS, NULL},
                                {"leave", leave, METH_O, NULL},
                                {"close", close_count, METH_NOARGS, NULL},
                                {0}};
static PyType_Slot slots[] = {{Py_tp_new, new_count}, {Py_tp_dealloc, free_count}, {Py_tp_methods, methods}, {0}};

PyType_Spec pc_user_count_spec = {"pdfcore._native._objects.UserCount", sizeof(user_count), 0, Py_TPFLAGS_DEFAULT,
                                  slots};

#endif
