/* The signs of mathematics on a page, as methods of PageData. */
#include "python/page_data.h"

PyObject *pc_page_fonts(PyObject *self, PyObject *arguments) {
    (void)arguments;
    pc_page_data *page = (pc_page_data *)self;
    return pc_prepare_shared(page) ? pc_share(page->font_names) : NULL;
}

PyObject *pc_page_text_in_fonts(PyObject *self, PyObject *arguments) {
    const pc_page_content *content = &((pc_page_data *)self)->content;
    const char *is_wanted;
    Py_ssize_t count;
    if (!PyArg_ParseTuple(arguments, "y#", &is_wanted, &count)) return NULL;
    char *text = PyMem_Malloc(content->text_count), *end = text;
    if (!text) return PyErr_NoMemory();
    for (size_t i = 0; i < content->spans_count; i++) {
        const pc_piece *span = &content->spans[i];
        if (span->style.font < (size_t)count && is_wanted[span->style.font] &&
            span->text.length <= content->text_count - (size_t)(end - text))
            end = pc_copy_bytes(end, content->text + span->text.start, span->text.length);
    }
    PyObject *result = PyUnicode_DecodeUTF8(text, end - text, "replace");
    PyMem_Free(text);
    return result;
}

PyObject *pc_page_has_math_letters(PyObject *self, PyObject *arguments) {
    enum { LEAD = 0xF0, SECOND = 0x9D }; /* in UTF-8, for U+1D000 to U+1DFFF */
    (void)arguments;
    const pc_page_content *content = &((pc_page_data *)self)->content;
    for (size_t at = 0; at + 1 < content->text_count; at++) {
        const uint8_t *lead = memchr(content->text + at, LEAD, content->text_count - at - 1);
        if (!lead) break;
        if (lead[1] == SECOND) return pc_make_bool(true);
        at = (size_t)(lead - content->text);
    }
    return pc_make_bool(false);
}
