/* The words that stand in for formulas: making them, finding them in a text, and putting the formulas back. */
#ifndef PC_PYTHON_STAND_INS_H
#define PC_PYTHON_STAND_INS_H

#include "python/page_data.h"

/* The fields of a Formula. */
enum { PC_FORMULA_TEXT, PC_FORMULA_LATEX, PC_FORMULA_NUMBER, PC_FORMULA_IS_DISPLAY, PC_FORMULA_GOES_ON };

/* Finds the next stand-in in UTF-8, and its size in bytes. Returns `end`, with no size, if there is none. */
const char *pc_next_stand_in(const char *at, const char *end, size_t *size);
/* The Formula of a stand-in, as a new reference. */
PyObject *pc_formula_named(PyObject *by_name, const char *stand_in);

/* stand_ins.c */
pc_page_method pc_make_folds, pc_stand_in_names;
/* unfolding.c */
pc_page_method pc_unfold_text, pc_unfold_runs;

#endif
