/* Sorts a table's phrases into lines, and measures the gutters between them. */
#include "python/table_grid.h"

#include "base/sort.h"

enum { MOST_VALLEYS = 1000 }; /* no page has room for more columns */

/* Copies a list of numbers to an array, to be freed with PyMem_Free. */
static float *read_floats(PyObject *list, size_t *count) {
    double *exact = pc_read_doubles(list, count);
    float *values = exact ? PyMem_Malloc(*count * sizeof *values) : NULL;
    if (exact && !values) PyErr_NoMemory();
    for (size_t i = 0; values && i < *count; i++) values[i] = (float)exact[i];
    PyMem_Free(exact);
    return values;
}

void pc_free_table_text(pc_table_text *text) {
    Py_CLEAR(text->records);
    PyMem_Free(text->keys);
    text->keys = NULL;
}

bool pc_read_table_text(PyObject *phrases, const float *ys, size_t y_count, float shift, pc_table_text *text) {
    *text = (pc_table_text){.records = pc_phrase_tuple(phrases)};
    if (!text->records) return false;
    size_t count = text->count = (size_t)Py_SIZE(text->records);
    text->keys = PyMem_Malloc(count * (4 * sizeof(uint64_t) + 2 * sizeof(pc_grid_phrase) + sizeof(pc_grid_line)));
    if (!text->keys) return pc_free_table_text(text), PyErr_NoMemory(), false;
    text->phrases = (pc_grid_phrase *)(text->keys + 4 * count), text->spare = text->phrases + count;
    text->lines = (pc_grid_line *)(text->spare + count);
    for (size_t i = 0; i < count; i++) {
        pc_grid_phrase *phrase = &text->phrases[i];
        *phrase = pc_phrase_at(text->records, (Py_ssize_t)i)->own;
        phrase->index = (uint32_t)i;
        phrase->band = (uint32_t)pc_bisect(ys, y_count, sizeof *ys, phrase->baseline - PC_LINE_MIDDLE * phrase->size);
    }
    text->line_count = pc_sort_into_lines(text->phrases, count, shift, text->lines, text->spare, text->keys);
    return true;
}

PyObject *pc_make_phrase_list(const pc_table_text *text, const pc_grid_line *line) {
    PyObject *phrases = PyList_New(line->count);
    for (uint32_t i = 0; phrases && i < line->count; i++)
        PyList_SetItem(phrases, i, pc_share(pc_phrase_record(text, &line->phrases[i])));
    return phrases;
}

PyObject *pc_phrase_lines(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *phrases;
    float shift;
    unsigned fewest;
    pc_table_text text;
    if (!PyArg_ParseTuple(arguments, "OfI", &phrases, &shift, &fewest) ||
        !pc_read_table_text(phrases, NULL, 0, shift, &text))
        return NULL;
    PyObject *lines = PyList_New(0);
    for (const pc_grid_line *line = text.lines; lines && line < text.lines + text.line_count; line++)
        if (line->count >= fewest) pc_append(&lines, pc_make_phrase_list(&text, line));
    pc_free_table_text(&text);
    return lines;
}

/* The sets of lines that a Strand has, each as an int with a bit for each line. */
enum { FILLED, NUMBERS, CROSSING, SETS };

static PyObject *make_set(const char *bytes, size_t size) {
    unsigned long long bits = 0;
    if (size > sizeof bits)
        return PyObject_CallMethod((PyObject *)&PyLong_Type, "from_bytes", "y#s", bytes, (Py_ssize_t)size, "little");
    while (size--) bits = bits << 8 | (uint8_t)bytes[size];
    return PyLong_FromUnsignedLongLong(bits);
}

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
#define SET(which) make_set(sets + (i * SETS + which) * size, size)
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
    float *ruled = read_floats(list, &count);
    if (ruled && pc_read_table_text(phrases, NULL, 0, shift, &text)) {
        found = measure_gutters(&text, ruled, count, header_end, &s, type);
        pc_free_table_text(&text);
    }
    PyMem_Free(ruled);
    return found;
}
