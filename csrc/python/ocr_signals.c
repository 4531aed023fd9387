/* The measurements of kernel/ocr_signals.h as methods of PageData, and the counts that their text is judged by. */
#include "python/page_data.h"
// clang-format off
#include "base/platform.h"
#include "kernel/ocr_signals.h"
// clang-format on

enum { SAMPLE_BYTES = 768 }; /* enough letters for their frequencies to tell a language from a cipher */

#define BOX_FIELDS(box) &(box).x0, &(box).y0, &(box).x1, &(box).y1

static const pc_page_content *content_of(PyObject *self) {
    return &((const pc_page_data *)self)->content;
}

PyObject *pc_page_image_cover(PyObject *self, PyObject *arguments) {
    pc_box region;
    if (!PyArg_ParseTuple(arguments, "(ffff)", BOX_FIELDS(region))) return NULL;
    return PyFloat_FromDouble(pc_image_cover(content_of(self), region));
}

PyObject *pc_page_outlined_letters(PyObject *self, PyObject *arguments) {
    pc_box region;
    pc_outline_settings settings;
    if (!PyArg_ParseTuple(arguments, "(ffff)(ffff)", BOX_FIELDS(region), &settings.smallest, &settings.largest,
                          &settings.gap, &settings.slack))
        return NULL;
    return PyLong_FromSize_t(pc_count_outlined_letters(content_of(self), region, &settings));
}

PyObject *pc_page_body_text(PyObject *self, PyObject *arguments) {
    pc_box region;
    if (!PyArg_ParseTuple(arguments, "(ffff)", BOX_FIELDS(region))) return NULL;
    return PyLong_FromSize_t(pc_count_body_text(content_of(self), region));
}

PyObject *pc_page_text_sample(PyObject *self, PyObject *arguments) {
    (void)arguments;
    uint8_t sample[SAMPLE_BYTES];
    size_t size = pc_sample_text(content_of(self), PC_ANY_FONT, sample, sizeof sample);
    return PyBytes_FromStringAndSize((char *)sample, (Py_ssize_t)size);
}

static void add_if_unusual(PyObject **samples, const pc_page_content *page, int64_t font, const int8_t *scores) {
    uint8_t sample[SAMPLE_BYTES];
    size_t size = pc_sample_text(page, font, sample, sizeof sample);
    int score = 0;
    for (size_t i = 0; i < size; i++) score += scores[sample[i]];
    if (score < 0) pc_append(samples, PyBytes_FromStringAndSize((char *)sample, (Py_ssize_t)size));
}

PyObject *pc_page_unusual_samples(PyObject *self, PyObject *arguments) {
    const pc_page_content *page = content_of(self);
    double least_share;
    const int8_t *scores;
    Py_ssize_t score_count;
    if (!PyArg_ParseTuple(arguments, "dy#", &least_share, &scores, &score_count)) return NULL;
    if (score_count != 256) return PyErr_Format(PyExc_ValueError, "each value of a byte needs a score");
    PyObject *samples = PyList_New(0);
    if (samples) add_if_unusual(&samples, page, PC_ANY_FONT, scores);
    for (size_t i = 0; samples && i < page->fonts_count; i++) {
        double share = page->fonts[i].shown / (page->counts.glyphs + 1.0);
        if (share >= least_share && share <= 1 - least_share) add_if_unusual(&samples, page, (int64_t)i, scores);
    }
    return samples;
}

PyObject *pc_count_byte_kinds(PyObject *module, PyObject *arguments) {
    (void)module;
    const uint8_t *sample, *kinds;
    Py_ssize_t size, table_size;
    unsigned char kind_count;
    if (!PyArg_ParseTuple(arguments, "y#y#b", &sample, &size, &kinds, &table_size, &kind_count)) return NULL;
    if (table_size != 256) return PyErr_Format(PyExc_ValueError, "each value of a byte needs a kind");
    int32_t counts[256] = {0};
    for (Py_ssize_t i = 0; i < PC_MIN(size, INT32_MAX); i++) counts[kinds[sample[i]]]++;
    return pc_make_ids(counts, kind_count);
}
