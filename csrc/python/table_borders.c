/* Makes a table's Border records of its rules. A position keeps its object, so a user's whole numbers stay whole. */
#include "python/table_grid.h"

#include <math.h>

static const size_t EDGE = SIZE_MAX; /* the index of a rule that stands for an edge of the table */

/* Reads the rules from `low` to `high`, with one at each of the two, in order. */
static bool read_rules(PyObject *records, double low, double high, pc_rule *rules, size_t *count) {
    rules[0] = (pc_rule){low, 0, 0, EDGE}, rules[1] = (pc_rule){high, 0, 0, EDGE};
    *count = 2;
    for (Py_ssize_t i = 0; i < Py_SIZE(records); i++) {
        double r[3];
        if (!pc_read_fields(PyTuple_GetItem(records, i), r, PC_COUNT(r))) return false;
        if (low <= r[0] && r[0] <= high) rules[(*count)++] = (pc_rule){r[0], r[1], r[2], (size_t)i};
    }
    pc_sort_rules(rules, *count);
    return true;
}

/* Steals both references. The list of ends holds only numbers, so it can be in no cycle. */
static PyObject *make_border(PyObject *type, PyObject *position, PyObject *ends) {
    return PC_RECORD(type, position, ends);
}

static PyObject *make_inner_border(PyObject *type, PyObject *records, pc_rule *rules, size_t count, double *ends) {
    if (count == 1 && rules->index != EDGE)
        return make_border(type, pc_share(PyTuple_GetItem(PyTuple_GetItem(records, (Py_ssize_t)rules->index), 0)),
                           pc_make_doubles((double[]){rules->start, rules->end}, 2));
    PyObject *position = PyFloat_FromDouble((rules[0].position + rules[count - 1].position) / 2);
    return make_border(type, position, pc_make_doubles(ends, pc_merge_rules(rules, count, ends)));
}

static PyObject *make_borders(PyObject *type, PyObject *edges, PyObject *records, pc_rule *rules, size_t count,
                              pc_rule_merging *merging, double *ends) {
    PyObject *borders = PyList_New(0);
    for (size_t first = 0, end; borders && first < count; first = end) {
        end = pc_end_of_border(rules, first, count, merging);
        if (first && end < count) {
            pc_append(&borders, make_inner_border(type, records, rules + first, end - first, ends));
            continue;
        }
        pc_append(&borders, make_border(type, pc_share(PyTuple_GetItem(edges, first > 0)),
                                        pc_make_doubles(ends, pc_merge_rules(rules + first, end - first, ends))));
        if (!first && end == count)
            pc_append(&borders, make_border(type, pc_share(PyTuple_GetItem(edges, 1)), PyList_New(0)));
    }
    return borders;
}

PyObject *pc_ruled_borders(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *list, *edges, *iterable, *type, *found = NULL;
    pc_rule_merging merging = {0};
    double range[2];
    int are_vertical;
    if (!PyArg_ParseTuple(arguments, "OpOO(dd)O&", &list, &are_vertical, &edges, &iterable, &merging.snap,
                          &merging.narrowest, pc_record_type, &type) ||
        !pc_read_fields(edges, range, 2))
        return NULL;
    PyObject *records = PySequence_Tuple(list), *phrases = records ? pc_phrase_tuple(iterable) : NULL;
    if (!phrases) return Py_XDECREF(records), NULL;
    size_t most = (size_t)Py_SIZE(records) + 2, count;
    merging.text_count = (size_t)Py_SIZE(phrases);
    pc_rule *rules = PyMem_Malloc(most * sizeof *rules + (2 * most + merging.text_count) * sizeof(double));
    if (!rules) PyErr_NoMemory();
    if (rules && read_rules(records, range[0], range[1], rules, &count)) {
        merging.texts = (double *)(rules + most);
        for (size_t i = 0; i < merging.text_count; i++) {
            const pc_grid_phrase *phrase = &pc_phrase_at(phrases, (Py_ssize_t)i)->own;
            merging.texts[i] = are_vertical ? ((double)phrase->left + phrase->right) / 2 : pc_phrase_middle(phrase);
        }
        found = make_borders(type, edges, records, rules, count, &merging, merging.texts + merging.text_count);
    }
    PyMem_Free(rules);
    Py_DECREF(records);
    Py_DECREF(phrases);
    return found;
}

PyObject *pc_parting_rules(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *rule_list, *column_list;
    double snap, long_share;
    size_t count = 0, column_count = 0;
    if (!PyArg_ParseTuple(arguments, "OOdd", &rule_list, &column_list, &snap, &long_share)) return NULL;
    pc_border *rules = pc_read_borders(rule_list, &count);
    pc_border *columns = rules ? pc_read_borders(column_list, &column_count) : NULL;
    double *spare = columns ? PyMem_Malloc(column_count * sizeof *spare) : NULL;
    PyObject *kept = spare ? PyList_New(0) : columns ? PyErr_NoMemory() : NULL;
    for (size_t i = 0; kept && i < count; i++)
        if (!i || i + 1 == count || pc_parts_rows(&rules[i], columns, column_count, snap, long_share, spare))
            pc_append(&kept, pc_share(PyList_GetItem(rule_list, (Py_ssize_t)i)));
    PyMem_Free(spare);
    pc_free_borders(rules, count);
    pc_free_borders(columns, column_count);
    return kept;
}

/* `round(place, 3)`. Arithmetic gives the same as Python's exact method, unless the place is near a tie. */
static PyObject *round_place(PyObject *place) {
    double scaled = PyFloat_CheckExact(place) ? PyFloat_AsDouble(place) * 1000 : INFINITY, whole = rint(scaled);
    if (fabs(scaled) < 1e9 && fabs(scaled - whole) < 0.499999) return PyFloat_FromDouble(whole / 1000);
    return PyObject_CallMethod(place, "__round__", "i", 3);
}

PyObject *pc_rounded_places(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *iterable;
    int is_mirrored;
    PyObject *places = PyArg_ParseTuple(arguments, "Op", &iterable, &is_mirrored) ? PySequence_Tuple(iterable) : NULL;
    PyObject *found = places ? PyTuple_New(Py_SIZE(places)) : NULL;
    for (Py_ssize_t i = 0; found && i < Py_SIZE(places); i++) {
        PyObject *item = PyTuple_GetItem(places, i), *place = is_mirrored ? PyNumber_Negative(item) : pc_share(item);
        PyObject *rounded = place ? round_place(place) : NULL;
        if (!rounded || PyTuple_SetItem(found, i, rounded) < 0) Py_CLEAR(found);
        Py_XDECREF(place);
    }
    Py_XDECREF(places);
    return found;
}
