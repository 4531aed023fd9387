/* The writers of Markdown, as functions of the module: for pieces of text, and for headings and paragraphs. */
#include "python/blocks.h"
#include "python/escaping.h"

static PyObject *write_with(void (*put)(pc_buffer *, pc_utf8), PyObject *arguments) {
    PyObject *string;
    pc_utf8 text;
    PyObject *bytes = PyArg_ParseTuple(arguments, "U", &string) ? pc_encode(string, &text) : NULL;
    if (!bytes) return NULL;
    pc_buffer out = {0};
    put(&out, text);
    Py_DECREF(bytes);
    return pc_finish_string(&out);
}

static void put_escaped(pc_buffer *out, pc_utf8 text) {
    pc_put_escaped(out, text, 0);
}

#define WRITER(name, put)                                                                                              \
    PyObject *name(PyObject *module, PyObject *arguments) {                                                            \
        (void)module;                                                                                                  \
        return write_with(put, arguments);                                                                             \
    }
WRITER(pc_escape_markdown, put_escaped)
WRITER(pc_escape_paragraph, pc_put_paragraph)
WRITER(pc_escape_label, pc_put_label)
WRITER(pc_escape_line_start, pc_put_line)
WRITER(pc_write_target, pc_put_target)
WRITER(pc_write_destination, pc_put_destination)

PyObject *pc_write_runs(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *run_type, *safe_link, *runs;
    if (!PyArg_UnpackTuple(arguments, "write_runs", 3, 3, &run_type, &safe_link, &runs)) return NULL;
    pc_buffer out = {0};
    pc_put_runs(&out, runs, true, run_type, safe_link);
    return pc_finish_string(&out);
}

/* Writes each line that has text, with a hard break and the indentation between them. */
static void put_lines(pc_buffer *out, pc_utf8 text, PyObject *indent_string) {
    pc_utf8 indent;
    PyObject *bytes = pc_encode(indent_string, &indent);
    while (text.start < text.end) {
        pc_utf8 line = {text.start, text.start};
        while (line.end < text.end && *line.end != '\n' && *line.end != '\r') line.end++;
        text.start = line.end + (line.end < text.end);
        line = pc_stripped(line);
        if (line.start == line.end) continue;
        if (out->size) pc_write_ascii(out, "  \n"), pc_write(out, indent);
        pc_put_line(out, line);
    }
    Py_XDECREF(bytes);
}

/* Writes the text on one line, with one space between its words. */
static void put_words(pc_buffer *out, pc_utf8 text) {
    for (bool follows_space = false; text.start < text.end;) {
        const uint8_t *at = text.start;
        bool is_white = pc_is_white(pc_take_first(&text));
        if (!is_white || !follows_space) pc_write(out, is_white ? pc_utf8_of(" ") : (pc_utf8){at, text.start});
        follows_space = is_white;
    }
}

static bool is_single_spaced(pc_utf8 text) {
    for (uint32_t before = 0, c; text.start < text.end; before = c)
        if (pc_is_white(c = pc_take_first(&text)) && (c != ' ' || before == ' ')) return false;
    return true;
}

/* Whether a text without white space at its ends can stand as a title or, with an `indent`, as prose. */
static bool is_in_shape(pc_utf8 text, const PyObject *indent) {
    if (!indent) return is_single_spaced(text);
    return !pc_has_byte(text, '\n') && !pc_has_byte(text, '\r') && !pc_may_start_block(text);
}

/* Writes plain text, unless it can stay as it is. Tells whether it wrote. */
static bool put_text(pc_buffer *out, PyObject *string, bool is_whole, const PyObject *indent) {
    pc_utf8 whole;
    PyObject *bytes = pc_encode(string, &whole);
    pc_utf8 text = pc_stripped(whole);
    unsigned signs = pc_markup_signs(text);
    bool has_address = signs & PC_MARKUP_SLASH && pc_find(text, "://");
    bool changes =
        has_address || signs & PC_MARKUP_SIGNS || pc_size_of(text) < pc_size_of(whole) || !is_in_shape(text, indent);
    if (changes && (has_address || !is_whole))
        pc_put_linked(out, text, 0);
    else if (changes)
        pc_put_paragraph(out, text);
    Py_XDECREF(bytes);
    return changes;
}

/* Writes a block's runs, or its text if it has none: as prose if there is an `indent`, and else as a title. */
static PyObject *write_block(PyObject *run_type, PyObject *safe_link, PyObject *string, PyObject *runs, bool is_whole,
                             PyObject *indent) {
    pc_buffer written = {0}, shaped = {0};
    int has_runs = PyObject_IsTrue(runs);
    if (has_runs > 0)
        pc_put_runs(&written, runs, is_whole, run_type, safe_link);
    else if (!put_text(&written, string, is_whole, indent))
        return pc_checked(pc_share(string));
    pc_utf8 text = pc_stripped(pc_written(&written, 0));
    bool is_done = is_in_shape(text, indent);
    if (!is_done && indent)
        put_lines(&shaped, text, indent);
    else if (!is_done)
        put_words(&shaped, text);
    PyObject *result = is_done ? pc_decode(text) : pc_finish_string(&shaped);
    PyMem_Free(written.bytes);
    return result;
}

/* Hashes at the end of a title would close it. */
static PyObject *write_heading(PyObject *run_type, PyObject *safe_link, PyObject *string, PyObject *runs,
                               PyObject *level) {
    enum { DEEPEST = 6 };
    long depth = PyLong_AsLong(level);
    PyObject *title = PyErr_Occurred() ? NULL : write_block(run_type, safe_link, string, runs, true, NULL);
    pc_utf8 text;
    PyObject *bytes = pc_encode(title, &text);
    pc_utf8 words = text;
    while (pc_ends_with(words, "#")) words.end--;
    pc_buffer out = {0};
    if (text.start < text.end) {
        pc_write_ascii(&out, &"###### "[DEEPEST - PC_MIN(PC_MAX(depth, 1), DEEPEST)]);
        pc_write(&out, words);
        if (words.end < text.end && (words.start == words.end || pc_ends_with(words, " "))) pc_write_byte(&out, '\\');
        pc_write(&out, (pc_utf8){words.end, text.end});
    }
    Py_XDECREF(bytes);
    Py_XDECREF(title);
    return pc_finish_string(&out);
}

PyObject *pc_write_heading(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *run_type, *safe_link, *text, *runs, *level;
    if (!PyArg_UnpackTuple(arguments, "write_heading", 5, 5, &run_type, &safe_link, &text, &runs, &level)) return NULL;
    return write_heading(run_type, safe_link, text, runs, level);
}

PyObject *pc_write_prose(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *run_type, *safe_link, *text, *runs, *indent, *is_whole;
    if (!PyArg_UnpackTuple(arguments, "write_prose", 6, 6, &run_type, &safe_link, &text, &runs, &indent, &is_whole))
        return NULL;
    return write_block(run_type, safe_link, text, runs, is_whole == Py_True, indent);
}

/* Returns the Markdown of a heading, or of a paragraph that stands by itself; or null, with no exception, for others.
 */
static PyObject *write_plain(PyObject *run_type, PyObject *safe_link, PyObject *block, bool is_whole,
                             PyObject *indent) {
    if (!PyTuple_Check(block) || PyTuple_Size(block) != PC_BLOCK_FIELDS ||
        PyTuple_GetItem(block, PC_BLOCK_HIDDEN) != Py_False ||
        PyTuple_GetItem(block, PC_BLOCK_CONTINUATION) != Py_None ||
        PyTuple_GetItem(block, PC_BLOCK_MARKDOWN) != Py_None)
        return NULL;
    PyObject *kind = PyTuple_GetItem(block, PC_BLOCK_KIND), *text = PyTuple_GetItem(block, PC_BLOCK_TEXT);
    PyObject *level = PyTuple_GetItem(block, PC_BLOCK_LEVEL), *runs = PyTuple_GetItem(block, PC_BLOCK_RUNS);
    if (pc_is_string(kind, "paragraph"))
        return PyObject_IsTrue(level) ? NULL : write_block(run_type, safe_link, text, runs, is_whole, indent);
    return pc_is_string(kind, "heading") ? write_heading(run_type, safe_link, text, runs, level) : NULL;
}

static PyObject *make_group(PyObject *separator, PyObject *text, PyObject *index) {
    PyObject *group = PyList_New(3), *parts[] = {separator, text, index};
    for (Py_ssize_t i = 0; group && i < 3; i++) PyList_SetItem(group, i, pc_share(parts[i]));
    return group;
}

PyObject *pc_write_plain_blocks(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *run_type, *safe_link, *blocks, *continued, *separator;
    Py_ssize_t start, stop, most, written = 0;
    if (!PyArg_ParseTuple(arguments, "OOO!nnO!Un", &run_type, &safe_link, &PyList_Type, &blocks, &start, &stop,
                          &PySet_Type, &continued, &separator, &most))
        return NULL;
    PyObject *groups = PyList_New(0), *indent = PyUnicode_FromStringAndSize("", 0);
    for (bool goes_on = true; goes_on && start < stop && written <= most && !PyErr_Occurred(); start++) {
        PyObject *block = pc_share(PyList_GetItem(blocks, start)), *index = block ? PyLong_FromSsize_t(start) : NULL;
        PyObject *text =
            index ? write_plain(run_type, safe_link, block, !PySet_Contains(continued, index), indent) : NULL;
        Py_ssize_t length = text ? PyUnicode_GetLength(text) : 0;
        if ((goes_on = length > 0)) pc_append(&groups, make_group(separator, text, index));
        written += length;
        Py_XDECREF(text);
        Py_XDECREF(index);
        Py_XDECREF(block);
    }
    Py_XDECREF(indent);
    return pc_checked(PC_TUPLE(groups, PyLong_FromSsize_t(written)));
}

PyObject *pc_blocks_with(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *blocks;
    Py_ssize_t field;
    if (!PyArg_ParseTuple(arguments, "O!n", &PyList_Type, &blocks, &field)) return NULL;
    PyObject *found = PyList_New(0);
    for (Py_ssize_t i = 0; found && i < PyList_Size(blocks); i++) {
        PyObject *value = PyTuple_GetItem(PyList_GetItem(blocks, i), field);
        int is_set = !value ? -1 : value != Py_None && PyObject_IsTrue(value);
        if (is_set < 0) break;
        if (is_set) pc_append(&found, PyLong_FromSsize_t(i));
    }
    return pc_checked(found);
}
