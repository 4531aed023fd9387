/* Sorts a table's phrases into lines, and measures the gutters between them. */
#include "base/sort.h"
#include "python/table_grid.h"

enum { MOST_VALLEYS = 1000 }; /* no page has room for more columns */

enum { LEFT, RIGHT, BASELINE, SIZE, TEXT = PC_PHRASE_TEXT, KIND, BOLD, SEGMENT, FIRST, END, MCID, STYLES, FIELDS };

bool pc_read_phrase(PyObject *record, pc_grid_phrase *phrase) {
    if (!PyTuple_Check(record) || Py_SIZE(record) != FIELDS)
        return PyErr_Format(PyExc_TypeError, "not a phrase"), false;
#define NUMBER(field) (float)PyFloat_AsDouble(PyTuple_GetItem(record, field))
#define WHOLE(field) PyLong_AsLong(PyTuple_GetItem(record, field))
    Py_ssize_t length = 0;
    const char *text = PyUnicode_AsUTF8AndSize(PyTuple_GetItem(record, TEXT), &length);
    *phrase = (pc_grid_phrase){.left = NUMBER(LEFT),
                               .right = NUMBER(RIGHT),
                               .baseline = NUMBER(BASELINE),
                               .size = NUMBER(SIZE),
                               .text = (const uint8_t *)text,
                               .length = (uint32_t)length,
                               .words = (uint32_t)(WHOLE(END) - WHOLE(FIRST)),
                               .kind = (pc_text_kind)WHOLE(KIND),
                               .is_bold = PyTuple_GetItem(record, BOLD) == Py_True,
                               .has_leader = WHOLE(STYLES) & PC_PHRASE_HAS_LEADER};
    return !PyErr_Occurred();
}

float *pc_read_floats(PyObject *list, size_t *count) {
    Py_ssize_t size = PyList_Size(list);
    float *values = size < 0 ? NULL : PyMem_Malloc((size_t)size * sizeof *values);
    if (!values) return size < 0 ? NULL : (float *)PyErr_NoMemory();
    for (Py_ssize_t i = 0; i < size; i++) values[i] = (float)PyFloat_AsDouble(PyList_GetItem(list, i));
    *count = (size_t)size;
    return PyErr_Occurred() ? (PyMem_Free(values), NULL) : values;
}

void pc_free_table_text(pc_table_text *text) {
    Py_CLEAR(text->records);
    PyMem_Free(text->keys);
}

bool pc_read_table_text(PyObject *phrases, const float *ys, size_t y_count, float shift, pc_table_text *text) {
    *text = (pc_table_text){.records = PySequence_Tuple(phrases)};
    if (!text->records) return false;
    size_t count = text->count = (size_t)Py_SIZE(text->records);
    text->keys = PyMem_Malloc(count * (4 * sizeof(uint64_t) + 2 * sizeof(pc_grid_phrase) + sizeof(pc_grid_line)));
    bool is_read = text->keys || PyErr_NoMemory();
    if (is_read) {
        text->phrases = (pc_grid_phrase *)(text->keys + 4 * count), text->spare = text->phrases + count;
        text->lines = (pc_grid_line *)(text->spare + count);
    }
    for (size_t i = 0; is_read && i < count; i++) {
        pc_grid_phrase *phrase = &text->phrases[i];
        if (!(is_read = pc_read_phrase(PyTuple_GetItem(text->records, (Py_ssize_t)i), phrase))) break;
        phrase->index = (uint32_t)i;
        phrase->band = (uint32_t)pc_bisect(ys, y_count, sizeof *ys, phrase->baseline - PC_LINE_MIDDLE * phrase->size);
    }
    if (is_read)
        text->line_count = pc_sort_into_lines(text->phrases, count, shift, text->lines, text->spare, text->keys);
    else
        pc_free_table_text(text);
    return is_read;
}

PyObject *pc_phrase_lines(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *phrases;
    float shift;
    pc_table_text text;
    if (!PyArg_ParseTuple(arguments, "Of", &phrases, &shift) || !pc_read_table_text(phrases, NULL, 0, shift, &text))
        return NULL;
    PyObject *lines = PyList_New(0);
    for (const pc_grid_line *line = text.lines; lines && line < text.lines + text.line_count; line++) {
        PyObject *own = PyList_New(line->count);
        for (uint32_t i = 0; own && i < line->count; i++)
            PyList_SetItem(own, i, pc_share(PyTuple_GetItem(text.records, line->phrases[i].index)));
        pc_append(&lines, own);
    }
    pc_free_table_text(&text);
    return lines;
}

/* The sets of lines that a Strand has, each as bytes with a bit for each line. */
enum { FILLED, NUMBERS, CROSSING, SETS };

/* Makes a record for the text between each two valleys. */
static PyObject *make_strands(PyObject *type, const pc_extent *extents, size_t count, const pc_valley *valleys,
                              size_t valley_count, size_t lines) {
    size_t size = lines / 8 + 1;
    char *sets = PyMem_Calloc((valley_count + 1) * SETS, size);
    if (!sets) return PyErr_NoMemory();
    for (const pc_extent *extent = extents; extent < extents + count; extent++) {
        size_t first = pc_bisect(&valleys->x, valley_count, sizeof *valleys, extent->left), last = first;
        char *own = sets + first * SETS * size + extent->line / 8, bit = (char)(1 << extent->line % 8);
        for (; last < valley_count && extent->right > valleys[last].x; last++)
            own[((last - first) * SETS + CROSSING) * size] |= bit;
        if (last > first || extent->is_alone) continue;
        own[FILLED * size] |= bit;
        if (extent->is_number) own[NUMBERS * size] |= bit;
    }
    PyObject *strands = PyList_New(0);
    for (size_t i = 0; strands && i <= valley_count; i++) {
#define SET(which) PyBytes_FromStringAndSize(sets + (i * SETS + which) * size, (Py_ssize_t)size)
        pc_valley valley = i < valley_count ? valleys[i] : (pc_valley){0, 0};
        pc_append(&strands, PC_RECORD(type, PyFloat_FromDouble(valley.x), PyFloat_FromDouble(valley.width), SET(FILLED),
                                      SET(NUMBERS), SET(CROSSING)));
    }
    PyMem_Free(sets);
    return strands;
}

static PyObject *measure_gutters(pc_table_text *text, const float *ruled, size_t ruled_count, float header_end,
                                 const pc_valley_settings *settings, PyObject *type) {
    size_t most = text->count;
    pc_extent *extents =
        PyMem_Malloc(most * (2 * sizeof *extents + sizeof(pc_valley) + sizeof(uint32_t) + sizeof(uint64_t)));
    if (!extents) return PyErr_NoMemory();
    pc_extent *own = extents + most;
    uint64_t *order = (uint64_t *)(own + most);
    pc_valley *valleys = (pc_valley *)(order + most);
    uint32_t *columns = (uint32_t *)(valleys + most), header_lines = 0;
    for (pc_grid_line *line = text->lines; line < text->lines + text->line_count; line++) {
        pc_join_values(line);
        header_lines += line->baseline - PC_LINE_MIDDLE * line->size < header_end;
    }
    size_t count = pc_find_extents(text->lines, text->line_count, ruled, ruled_count, settings, extents, columns);
    for (size_t i = 0; i < count; i++) order[i] = (uint64_t)columns[i] << 32 | i;
    pc_sort_keys(order, count, text->keys);
    PyObject *found = PyList_New(0);
    for (size_t first = 0, end; found && first < count; first = end) {
        uint32_t lines = 0;
        for (end = first; end < count && order[end] >> 32 == order[first] >> 32; end++) {
            own[end - first] = extents[(uint32_t)order[end]];
            lines += end == first || own[end - first].line != own[end - first - 1].line;
        }
        size_t valley_count = pc_find_valleys(own, end - first, header_lines, text->lines[text->line_count / 2].size,
                                              settings, valleys, text->keys);
        if (valley_count && valley_count < MOST_VALLEYS)
            pc_append(&found,
                      Py_BuildValue("IN", lines,
                                    make_strands(type, own, end - first, valleys, valley_count, text->line_count)));
    }
    PyMem_Free(extents);
    return found ? Py_BuildValue("IN", header_lines, found) : NULL;
}

PyObject *pc_table_gutters(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *phrases, *list, *type, *found = NULL;
    float shift, header_end;
    pc_valley_settings s;
    size_t count;
    pc_table_text text;
    if (!PyArg_ParseTuple(arguments, "OOf(ffff)O&", &phrases, &list, &header_end, &shift, &s.narrowest, &s.overhang,
                          &s.deepest, pc_record_type, &type))
        return NULL;
    float *ruled = pc_read_floats(list, &count);
    if (ruled && pc_read_table_text(phrases, NULL, 0, shift, &text)) {
        found = measure_gutters(&text, ruled, count, header_end, &s, type);
        pc_free_table_text(&text);
    }
    PyMem_Free(ruled);
    return found;
}
