/* CPython's API. This is the only file that includes Python.h.
 *
 * One wheel runs on every CPython from 3.11 on, whichever version's headers built it. Newer headers drop some things
 * that 3.11 needs, even when Py_LIMITED_API asks for 3.11, so this file puts them back. */
#ifndef PC_PYTHON_CPYTHON_H
#define PC_PYTHON_CPYTHON_H

#ifdef Py_PYTHON_H
#error "Include python/cpython.h in place of Python.h"
#endif

/* Before 3.13, only the functions named _SizeT accept a format with "#". Later headers no longer choose them, but every
 * later version still exports them. The names are set first, so that Python.h declares those functions. */
#ifdef Py_LIMITED_API
#define PyArg_Parse _PyArg_Parse_SizeT
#define PyArg_ParseTuple _PyArg_ParseTuple_SizeT
#define PyArg_ParseTupleAndKeywords _PyArg_ParseTupleAndKeywords_SizeT
#define PyArg_VaParse _PyArg_VaParse_SizeT
#define PyArg_VaParseTupleAndKeywords _PyArg_VaParseTupleAndKeywords_SizeT
#define PyObject_CallFunction _PyObject_CallFunction_SizeT
#define PyObject_CallMethod _PyObject_CallMethod_SizeT
#define Py_BuildValue _Py_BuildValue_SizeT
#define Py_VaBuildValue _Py_VaBuildValue_SizeT
#endif

#include <Python.h>

/* The headers of 3.12 and 3.13 return these objects without a new reference. In 3.11 they are not immortal. */
#undef Py_RETURN_NONE
#undef Py_RETURN_TRUE
#undef Py_RETURN_FALSE
#undef Py_RETURN_NOTIMPLEMENTED
#define Py_RETURN_NONE return Py_NewRef(Py_None)
#define Py_RETURN_TRUE return Py_NewRef(Py_True)
#define Py_RETURN_FALSE return Py_NewRef(Py_False)
#define Py_RETURN_NOTIMPLEMENTED return Py_NewRef(Py_NotImplemented)

#endif
