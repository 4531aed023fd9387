/* The search for formulas, as a method of PageData. It calls back for the page's tables and for its displays. */
#include "python/math_grammar.h"
#include "python/page_data.h"

typedef struct {
    const pc_page_data *page;
    pc_math *search;
    PyObject *find_tables, *choose_displays;
    PyObject *candidate_type, *formula_type, *found_type;
} formula_call;

/* On failure an exception is set, unless a formula was too intricate. */
static bool succeeded(pc_math_status status) {
    if (status == PC_MATH_NO_MEMORY) PyErr_NoMemory();
    return status == PC_MATH_OK;
}

static PyObject *make_box(const formula_call *call, pc_math_box box) {
    return pc_box_of_sides(call->page->box_type, (double[]){box.left, box.top, box.right, box.bottom});
}

static PyObject *make_boxes(const formula_call *call, const pc_math_box *boxes, size_t count) {
    PyObject *tuple = PyTuple_New((Py_ssize_t)count);
    for (size_t i = 0; tuple && i < count; i++) {
        PyObject *box = make_box(call, boxes[i]);
        if (!box || PyTuple_SetItem(tuple, (Py_ssize_t)i, box) < 0) Py_CLEAR(tuple);
    }
    return tuple;
}

/* Copies a sequence, which may be null, to an array that is to be freed with PyMem_Free. It steals the reference. */
static void *read_array(PyObject *sequence, size_t size, bool (*read_item)(PyObject *, void *), size_t *count) {
    PyObject *tuple = sequence ? PySequence_Tuple(sequence) : NULL;
    Py_XDECREF(sequence);
    if (!tuple) return NULL;
    *count = (size_t)PyTuple_Size(tuple);
    char *array = PyMem_Calloc(*count, size);
    if (!array) PyErr_NoMemory();
    for (size_t i = 0; array && i < *count; i++)
        if (!read_item(PyTuple_GetItem(tuple, (Py_ssize_t)i), array + i * size)) PyMem_Free(array), array = NULL;
    Py_DECREF(tuple);
    return array;
}

static bool read_box(PyObject *item, void *out) {
    pc_math_box *box = out;
    return PyArg_Parse(item, "(dddd)", &box->left, &box->top, &box->right, &box->bottom);
}

static bool read_stretch(PyObject *item, void *out) {
    Py_ssize_t first, end;
    if (!PyArg_Parse(item, "(nn)", &first, &end)) return false;
    *(pc_stretch *)out = (pc_stretch){(size_t)first, (size_t)end};
    return true;
}

/* Takes the second step, and returns the ruled tables. */
static PyObject *find_spans(const formula_call *call) {
    bool needs_tables = pc_math_results_of(call->search)->may_have_tables;
    size_t count;
    pc_math_box *tables = read_array(needs_tables ? PyObject_CallNoArgs(call->find_tables) : PyTuple_New(0),
                                     sizeof *tables, read_box, &count);
    bool is_done = tables && succeeded(pc_math_find_spans(call->search, tables, &count));
    PyObject *ruled = is_done ? make_boxes(call, tables, count) : NULL;
    PyMem_Free(tables);
    return ruled;
}

static PyObject *make_candidate(const formula_call *call, const pc_display_candidate *c) {
    return PC_RECORD(call->candidate_type, PyLong_FromSize_t(c->line), PyFloat_FromDouble(c->left),
                     PyFloat_FromDouble(c->right), PyFloat_FromDouble(c->size), PyFloat_FromDouble(c->above_left),
                     PyFloat_FromDouble(c->above_right), PyFloat_FromDouble(c->step_above),
                     PyFloat_FromDouble(c->step_below), PyFloat_FromDouble(c->margin), pc_make_bool(c->has_number),
                     pc_make_bool(c->has_bullet), pc_make_bool(c->has_words), pc_make_bool(c->has_signs),
                     pc_make_bool(c->starts_with_math), pc_make_bool(c->is_label), pc_make_bool(c->is_flush),
                     pc_make_bool(c->is_centred), pc_make_bool(c->has_display_style));
}

/* Has the displays chosen, and takes the third step. */
static bool write_formulas(const formula_call *call) {
    const pc_math_results *results = pc_math_results_of(call->search);
    PyObject *candidates = PyList_New(0);
    for (size_t i = 0; candidates && i < results->candidate_count; i++)
        pc_append(&candidates, make_candidate(call, &results->candidates[i]));
    if (!candidates) return false;
    size_t count;
    pc_stretch *displays = read_array(PyObject_CallFunction(call->choose_displays, "Od", candidates, results->leading),
                                      sizeof *displays, read_stretch, &count);
    Py_DECREF(candidates);
    bool is_done = displays && succeeded(pc_math_write(call->search, displays, count));
    PyMem_Free(displays);
    return is_done;
}

static PyObject *make_stretches(const pc_stretch *stretches, size_t count) {
    PyObject *tuple = PyTuple_New((Py_ssize_t)count);
    for (size_t i = 0; tuple && i < count; i++) {
        PyObject *pair = PC_TUPLE(PyLong_FromSize_t(stretches[i].first), PyLong_FromSize_t(stretches[i].end));
        if (!pair || PyTuple_SetItem(tuple, (Py_ssize_t)i, pair) < 0) Py_CLEAR(tuple);
    }
    return tuple;
}

static PyObject *make_found(const formula_call *call, const pc_found_formula *f) {
    PyObject *formula = PC_RECORD(call->formula_type, pc_make_text(f->text), pc_make_text(f->latex),
                                  pc_make_text(f->number), pc_make_bool(f->is_display), pc_make_bool(f->goes_on));
    return PC_RECORD(call->found_type, formula, make_stretches(f->glyphs, f->glyph_count), make_box(call, f->box),
                     PyFloat_FromDouble(f->baseline), PyFloat_FromDouble(f->size), PyLong_FromUnsignedLong(f->font),
                     make_boxes(call, f->bars, f->bar_count));
}

static PyObject *run_steps(const formula_call *call) {
    PyObject *tables = succeeded(pc_math_read_lines(call->search)) ? find_spans(call) : NULL;
    PyObject *found = tables && write_formulas(call) ? PyList_New(0) : NULL;
    const pc_math_results *results = pc_math_results_of(call->search);
    for (size_t i = 0; found && i < results->formula_count; i++)
        pc_append(&found, make_found(call, &results->formulas[i]));
    PyObject *both = found ? PyTuple_Pack(2, found, tables) : NULL;
    Py_XDECREF(found);
    Py_XDECREF(tables);
    return both;
}

PyObject *pc_page_formulas(PyObject *self, PyObject *arguments) {
    formula_call call = {.page = (pc_page_data *)self};
    pc_python_asker asker = {0};
    pc_math_page page = {.content = &call.page->content, .ask = pc_ask_python, .caller = &asker};
    Py_ssize_t face_count, italics_count;
    if (!PyArg_ParseTuple(arguments, "O&y#y#OOO(O&O&O&)", pc_grammar_argument, &asker.grammar, &page.faces, &face_count,
                          &page.has_math_italics, &italics_count, &asker.check_time, &call.find_tables,
                          &call.choose_displays, pc_record_type, &call.candidate_type, pc_record_type,
                          &call.formula_type, pc_record_type, &call.found_type))
        return NULL;
    page.grammar = &asker.grammar->tables;
    page.font_count = (size_t)PC_MIN(face_count, italics_count);
    if (!(call.search = pc_math_new(&page))) return PyErr_NoMemory();
    PyObject *result = run_steps(&call);
    pc_math_free(call.search);
    Py_XDECREF(asker.answer);
    return result || PyErr_Occurred() ? result : pc_share(Py_None);
}
