/* The table finder's Phrase records, as the kernels of kernel/table_grid.h take them. */
#ifndef PC_PYTHON_TABLE_GRID_H
#define PC_PYTHON_TABLE_GRID_H

#include "kernel/table_grid.h"
#include "python/page_data.h"

/* The fields of a Phrase; see make_phrase in tables.c. */
enum { PC_PHRASE_TEXT = 4 };

/* The phrases borrow their text from `records`, a tuple. */
typedef struct {
    PyObject *records;
    pc_grid_phrase *phrases, *spare;
    pc_grid_line *lines;
    uint64_t *keys; /* four for each phrase */
    size_t count, line_count;
} pc_table_text;

/* Reads one record. False with an exception set, like the others. */
bool pc_read_phrase(PyObject *record, pc_grid_phrase *phrase);
/* Reads an iterable of records, and sorts them into lines within the bands between `ys`. */
bool pc_read_table_text(PyObject *phrases, const float *ys, size_t y_count, float shift, pc_table_text *text);
void pc_free_table_text(pc_table_text *text);
/* Copies a list of numbers to an array, to be freed with PyMem_Free. */
float *pc_read_floats(PyObject *list, size_t *count);

#endif
