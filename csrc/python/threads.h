/* What takes the place of the GIL in a free-threaded build. In any other build it costs nothing.
 *
 * - The module has no state, and a capsule is never changed once it is made.
 * - Threads may share a PageData or a Line, so these are locked wherever a field is filled on first use.
 * - The document's lock guards its PageSink.
 * - A BlockBuilder, a Phrase or a TableLines belongs to one call.
 * - Kernels borrow the items of lists and dicts. So they get only those that one call owns, or that nobody changes.
 *   Python copies any list that the user can reach. */
#ifndef PC_PYTHON_THREADS_H
#define PC_PYTHON_THREADS_H

#include "python/cpython.h"

/* Like the GIL, the lock is let go whenever the thread waits for something else. Do not return between the two. */
#ifdef Py_GIL_DISABLED
#define PC_LOCK(object) Py_BEGIN_CRITICAL_SECTION(object)
#define PC_UNLOCK() Py_END_CRITICAL_SECTION()
#else
#define PC_LOCK(object) {
#define PC_UNLOCK() }
#endif

/* user_count.c, in a free-threaded build. */
extern PyType_Spec pc_user_count_spec;

#endif
