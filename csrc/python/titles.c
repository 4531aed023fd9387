/* Finds the blocks whose wording does not rule out a heading, and tells how a heading looks. */
#include "python/blocks.h"

#include <math.h>

typedef struct {
    Py_ssize_t most_lines;
    size_t sentence_spaces;
    double largest_text; /* the size up to which a sentence is one of the text */
} settings;

static bool is_letter(uint32_t c) {
    return pc_is_alnum(c) && !pc_is_decimal(c);
}

static bool has_word(pc_utf8 text) {
    for (bool follows_letter = false; text.start < text.end;) {
        bool is_one = is_letter(pc_take_first(&text));
        if (is_one && follows_letter) return true;
        follows_letter = is_one;
    }
    return false;
}

/* A sign of a formula, of an address, or at the start of a note. */
static bool has_sign(pc_utf8 text) {
    pc_utf8 rest = text;
    uint32_t first = pc_take_first(&rest);
    if ((first == '*' || first == 0x2020 || first == 0x2021) && pc_is_word(pc_first_of(rest))) return true;
    if (pc_has_byte(text, '=') || pc_has_byte(text, '@') || pc_find(text, "://")) return true;
    while ((text.start = pc_find(text, "\xE2"))) { /* the sum, the integral, at most, at least, and about */
        uint32_t c = pc_take_first(&text);
        if (c == 0x2211 || c == 0x222B || c == 0x2264 || c == 0x2265 || c == 0x2248) return true;
    }
    return false;
}

static bool is_in_capitals(pc_utf8 text) {
    bool is_ascii = true, has_capital = false;
    for (const uint8_t *at = text.start; at < text.end; at++) {
        if (*at >= 'a' && *at <= 'z') return false;
        is_ascii &= *at < 0x80, has_capital |= *at >= 'A' && *at <= 'Z';
    }
    if (is_ascii) return has_capital;
    PyObject *string = pc_decode(text), *answer = string ? PyObject_CallMethod(string, "isupper", NULL) : NULL;
    bool is_so = answer == Py_True;
    Py_XDECREF(answer);
    Py_XDECREF(string);
    return is_so;
}

static bool is_sentence(pc_utf8 text, const pc_line *first, const settings *s) {
    if (pc_last_of(text) != '.') return false;
    if (first->flags & PC_TRAIT_OPENS_LOWER) return true;
    if (first->size > s->largest_text) return false;
    size_t spaces = 0;
    for (const uint8_t *at = text.start; at < text.end && spaces < s->sentence_spaces; at++) spaces += *at == ' ';
    return spaces == s->sentence_spaces && pc_is_alpha(pc_first_of(text)) && !is_in_capitals(text);
}

static bool is_bulleted(const pc_builder *builder) {
    Py_ssize_t size;
    const char *bytes = PyUnicode_AsUTF8AndSize(builder->marker, &size);
    if (!bytes || !size) return false;
    pc_utf8 marker = {(const uint8_t *)bytes, (const uint8_t *)bytes + size};
    while (pc_first_of(marker) == '(') marker.start++;
    return !pc_is_alnum(pc_first_of(marker));
}

static bool is_worded_as_title(const pc_builder *builder, const settings *s, pc_buffer *scratch) {
    pc_lines lines;
    if (PyList_Size(builder->lines) > s->most_lines || !pc_read_lines(builder->lines, &lines)) return false;
    bool may_be = lines.count && !is_bulleted(builder);
    if (may_be) {
        scratch->size = 0;
        if (lines.count > 1) pc_write_lines(scratch, lines.at, lines.count, ' ');
        pc_utf8 text = lines.count > 1 ? pc_written(scratch, 0) : lines.at[0]->text;
        may_be = !pc_is_among(pc_last_of(text), ",;") && !is_sentence(text, lines.at[0], s) && has_word(text) &&
                 !has_sign(text);
    }
    PyMem_Free(lines.at);
    return may_be;
}

PyObject *pc_worded_as_titles(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *builders;
    settings s;
    unsigned spaces;
    if (!PyArg_ParseTuple(arguments, "O!nId", &PyList_Type, &builders, &s.most_lines, &spaces, &s.largest_text))
        return NULL;
    s.sentence_spaces = spaces;
    PyObject *found = PyList_New(0);
    pc_buffer scratch = {0};
    for (Py_ssize_t i = 0; i < PyList_Size(builders) && !PyErr_Occurred(); i++) {
        const pc_builder *builder = pc_as_builder(PyList_GetItem(builders, i));
        if (builder && is_worded_as_title(builder, &s, &scratch)) pc_append(&found, PyLong_FromSsize_t(i));
    }
    PyMem_Free(scratch.bytes);
    return pc_checked(found);
}

/* See Style in pdfcore/layout/blocks/levels.py. */
PyObject *pc_title_style(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *object, *argument, *type;
    if (!PyArg_UnpackTuple(arguments, "title_style", 2, 2, &object, &argument) || !pc_record_type(argument, &type))
        return NULL;
    const pc_builder *builder = pc_as_builder(object);
    Py_ssize_t count = builder ? PyList_Size(builder->lines) : -1;
    const pc_line *last = count < 0 ? NULL : pc_as_line(PyList_GetItem(builder->lines, count - 1));
    const pc_line *first = last ? pc_as_line(builder->first) : NULL;
    if (!first) return NULL;
    const pc_line *line = last->size > first->size ? last : first; /* a label may stand above the title */
    return pc_checked(PC_RECORD(type, PyFloat_FromDouble(rint(2 * line->size) / 2), pc_make_bool(true),
                                pc_make_bool(builder->is_ruled == Py_True),
                                pc_make_bool(line->flags & PC_STYLE_FLAG_BOLD),
                                pc_make_bool(is_in_capitals(line->text)),
                                pc_make_bool(!(line->flags & PC_STYLE_FLAG_ITALIC)), PyLong_FromLong(0)));
}
