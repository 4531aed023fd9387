/* The words that stand in for formulas while a page is laid out; see pdfcore/layout/math/folding.py.
 *
 * A stand-in is a name of four letters of the Deseret alphabet, filled up with another to the formula's width. */
#include "python/stand_ins.h"

#include <math.h>
#include <stdlib.h>

enum { FIRST_LETTER = 0x10428, DIGITS = 39, FILLER = FIRST_LETTER + DIGITS, NAME_LENGTH = 4, LETTER_BYTES = 4 };

/* The index of the letter in UTF-8 at `at` in the alphabet of stand-ins, or more than DIGITS if it is none. */
static uint32_t digit_at(const char *at, const char *end) {
    const uint8_t *bytes = (const uint8_t *)at;
    if (end - at < LETTER_BYTES || bytes[0] != 0xF0 || bytes[1] != 0x90) return UINT32_MAX;
    return (0x10000u | (bytes[2] & 0x3Fu) << 6 | (bytes[3] & 0x3Fu)) - FIRST_LETTER;
}

/* The bytes of the stand-in that starts at `at`, or 0. */
static size_t stand_in_size(const char *at, const char *end) {
    size_t size = 0;
    for (; size < NAME_LENGTH * LETTER_BYTES; size += LETTER_BYTES)
        if (digit_at(at + size, end) >= DIGITS) return 0;
    while (digit_at(at + size, end) == DIGITS) size += LETTER_BYTES;
    return size;
}

/* The next letter of that alphabet, or `end`. */
static const char *next_letter(const char *at, const char *end) {
    while ((at = memchr(at, 0xF0, (size_t)(end - at))) && digit_at(at, end) > DIGITS) at++;
    return at ? at : end;
}

const char *pc_next_stand_in(const char *at, const char *end, size_t *size) {
    *size = 0;
    while ((at = next_letter(at, end)) < end && !(*size = stand_in_size(at, end))) at += LETTER_BYTES;
    return at;
}

PyObject *pc_formula_named(PyObject *by_name, const char *stand_in) {
    PyObject *name = PyUnicode_FromStringAndSize(stand_in, NAME_LENGTH * LETTER_BYTES);
    PyObject *formula = name ? PyObject_GetItem(by_name, name) : NULL;
    Py_XDECREF(name);
    return formula;
}

PyObject *pc_stand_in_names(PyObject *module, PyObject *arguments) {
    (void)module;
    const char *at;
    Py_ssize_t length;
    PyObject *names = PyArg_ParseTuple(arguments, "s#", &at, &length) ? PyList_New(0) : NULL;
    for (const char *end = names ? at + length : NULL; names && (at = next_letter(at, end)) < end;) {
        size_t size = stand_in_size(at, end);
        pc_append(&names, PyUnicode_FromStringAndSize(at, (size ? NAME_LENGTH : 1) * LETTER_BYTES));
        at += size ? size : LETTER_BYTES;
    }
    return names;
}

PyObject *pc_page_lone_formulas(PyObject *self, PyObject *arguments) {
    const pc_page_content *content = &((pc_page_data *)self)->content;
    PyObject *by_name, *alone = PyArg_ParseTuple(arguments, "O", &by_name) ? PyDict_New() : NULL;
    for (size_t i = 0; alone && i < content->segments_count; i++) {
        pc_range range = content->segments[i].text;
        const char *text = (const char *)content->text + range.start;
        if (!range.length || stand_in_size(text, text + range.length) != range.length) continue;
        PyObject *formula = pc_formula_named(by_name, text), *item = formula ? PyLong_FromSize_t(i) : NULL;
        if (!item || PyDict_SetItem(alone, item, formula) < 0) Py_CLEAR(alone);
        Py_XDECREF(item);
        Py_XDECREF(formula);
    }
    return alone;
}

/* ---- Making the folds. ---- */

typedef struct {
    PyObject *folds, *characters, *rules; /* bytearrays, with the arrays of a request */
    PyObject *by_name, *names;
    double letter_width;
    int longest;
} folding;

static bool append(PyObject *array, const void *data, size_t size) {
    Py_ssize_t used = PyByteArray_Size(array);
    if (PyByteArray_Resize(array, used + (Py_ssize_t)size) < 0) return false;
    memcpy(PyByteArray_AsString(array) + used, data, size);
    return true;
}

static uint32_t crc32_of(const char *bytes, Py_ssize_t size) {
    uint32_t crc = UINT32_MAX;
    for (Py_ssize_t i = 0; i < size; i++) {
        crc ^= (uint8_t)bytes[i];
        for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1) * 0xEDB88320u;
    }
    return ~crc;
}

/* Names a formula by its content, so that a running head with one is the same on every page. */
static bool name_formula(folding *f, PyObject *formula, uint32_t letters[NAME_LENGTH]) {
    Py_ssize_t size;
    PyObject *latex = PyTuple_GetItem(formula, PC_FORMULA_LATEX);
    const char *bytes = latex ? PyUnicode_AsUTF8AndSize(latex, &size) : NULL;
    if (!bytes) return false;
    for (uint64_t number = crc32_of(bytes, size);; number++) {
        uint64_t rest = number;
        for (size_t i = 0; i < NAME_LENGTH; i++, rest /= DIGITS) letters[i] = FIRST_LETTER + (uint32_t)(rest % DIGITS);
        PyObject *name = PyUnicode_DecodeUTF32((const char *)letters, NAME_LENGTH * sizeof *letters, NULL, NULL);
        if (!name) return false;
        PyObject *owner = PyDict_GetItem(f->by_name, name);
        int is_free = owner ? PyObject_RichCompareBool(owner, formula, Py_EQ) : 1;
        bool is_named = is_free > 0 && !PyDict_SetItem(f->by_name, name, formula) && !PyList_Append(f->names, name);
        Py_DECREF(name);
        if (is_free) return is_named;
    }
}

static bool add_stand_in(folding *f, PyObject *formula, double length, pc_fold *fold) {
    enum { MOST_LETTERS = 256 };
    uint32_t letters[MOST_LETTERS];
    fold->start = (uint32_t)((size_t)PyByteArray_Size(f->characters) / sizeof *letters);
    fold->length = (uint32_t)fmax(fmin(rint(length), PC_MIN(f->longest, MOST_LETTERS)), NAME_LENGTH);
    for (uint32_t i = NAME_LENGTH; i < fold->length; i++) letters[i] = FILLER;
    return name_formula(f, formula, letters) && append(f->characters, letters, fold->length * sizeof *letters);
}

/* Adds the folds and rules of a FoundFormula. Its first stretch of glyphs gets the stand-in, and the others nothing. */
static bool add_formula(folding *f, PyObject *found) {
    PyObject *formula, *glyphs, *bars;
    double x0, y0, x1, y1, size;
    pc_fold fold = {0};
    if (!PyArg_Parse(found, "(OO!(dddd)fdIO!)", &formula, &PyTuple_Type, &glyphs, &x0, &y0, &x1, &y1, &fold.baseline,
                     &size, &fold.font, &PyTuple_Type, &bars))
        return false;
    fold.box = (pc_box){(float)x0, (float)y0, (float)x1, (float)y1}, fold.size = (float)size;
    if (!add_stand_in(f, formula, (x1 - x0) / (f->letter_width * size), &fold)) return false;
    for (Py_ssize_t i = 0; i < PyTuple_Size(glyphs); i++, fold = (pc_fold){0})
        if (!PyArg_Parse(PyTuple_GetItem(glyphs, i), "(II)", &fold.first, &fold.end) ||
            !append(f->folds, &fold, sizeof fold))
            return false;
    for (Py_ssize_t i = 0; i < PyTuple_Size(bars); i++) {
        pc_box bar;
        if (!PyArg_Parse(PyTuple_GetItem(bars, i), "(ffff)", &bar.x0, &bar.y0, &bar.x1, &bar.y1) ||
            !append(f->rules, &bar, sizeof bar))
            return false;
    }
    return true;
}

static int compare_folds(const void *first, const void *second) {
    const pc_fold *one = first, *other = second;
    if (one->first != other->first) return one->first < other->first ? -1 : 1;
    return (one->end > other->end) - (one->end < other->end);
}

/* Puts the folds in the order of drawing. False if two share a glyph. */
static bool sort_folds(PyObject *array) {
    size_t count = (size_t)PyByteArray_Size(array) / sizeof(pc_fold);
    if (!count) return true;
    pc_fold *folds = (pc_fold *)PyByteArray_AsString(array);
    qsort(folds, count, sizeof *folds, compare_folds);
    for (size_t i = 1; i < count; i++)
        if (folds[i - 1].end > folds[i].first) return false;
    return true;
}

PyObject *pc_make_folds(PyObject *module, PyObject *arguments) {
    (void)module;
    folding f = {0};
    PyObject *found, *result = NULL;
    if (!PyArg_ParseTuple(arguments, "Odi", &found, &f.letter_width, &f.longest)) return NULL;
    bool is_made = (found = PySequence_Tuple(found)) && (f.by_name = PyDict_New()) && (f.names = PyList_New(0)) &&
                   (f.folds = PyByteArray_FromStringAndSize("", 0)) &&
                   (f.characters = PyByteArray_FromStringAndSize("", 0)) &&
                   (f.rules = PyByteArray_FromStringAndSize("", 0));
    for (Py_ssize_t i = 0; is_made && i < PyTuple_Size(found); i++)
        is_made = add_formula(&f, PyTuple_GetItem(found, i));
    if (is_made)
        result = sort_folds(f.folds) ? Py_BuildValue("OO(OOO)", f.by_name, f.names, f.folds, f.characters, f.rules)
                                     : pc_share(Py_None);
    PyObject *owned[] = {found, f.by_name, f.names, f.folds, f.characters, f.rules};
    for (size_t i = 0; i < PC_COUNT(owned); i++) Py_XDECREF(owned[i]);
    return result;
}
