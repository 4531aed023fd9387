#include "python/strings.h"

enum { LEAST_CAPACITY = 480 }; /* Python's allocator is quickest up to 512 bytes */

PyObject *pc_checked(PyObject *result) {
    if (PyErr_Occurred()) Py_CLEAR(result);
    return result;
}

int pc_bytes_argument(PyObject *argument, void *out) {
    char *bytes;
    Py_ssize_t size;
    if (PyBytes_AsStringAndSize(argument, &bytes, &size) < 0) return 0;
    *(pc_utf8 *)out = (pc_utf8){(const uint8_t *)bytes, (const uint8_t *)bytes + size};
    return 1;
}

PyObject *pc_encode(PyObject *string, pc_utf8 *text) {
    *text = pc_utf8_of("");
    PyObject *bytes = string && !PyErr_Occurred() ? PyUnicode_AsEncodedString(string, NULL, "surrogatepass") : NULL;
    if (bytes) pc_bytes_argument(bytes, text);
    return bytes;
}

PyObject *pc_decode(pc_utf8 text) {
    if (PyErr_Occurred()) return NULL;
    return PyUnicode_DecodeUTF8((const char *)text.start, (Py_ssize_t)pc_size_of(text), "surrogatepass");
}

bool pc_grow(pc_buffer *buffer, size_t more) {
    if (more <= buffer->capacity - buffer->size) return true;
    size_t capacity = PC_MAX(2 * buffer->size + more, (size_t)LEAST_CAPACITY);
    uint8_t *bytes = PyMem_Realloc(buffer->bytes, capacity);
    if (!bytes) return PyErr_NoMemory();
    buffer->bytes = bytes, buffer->capacity = capacity;
    return true;
}

PyObject *pc_finish_string(pc_buffer *buffer) {
    PyObject *string = pc_decode(pc_written(buffer, 0));
    PyMem_Free(buffer->bytes);
    return string;
}

/* Punctuation, bullets and private use. */
static bool is_in_no_class(uint32_t c) {
    return (c >= 0x2000 && c < 0x2070) || (c >= 0x2500 && c < 0x2776) || (c >= 0x3000 && c < 0x3005) ||
           (c >= 0xE000 && c < 0xF900) || c > 0x10FFFF;
}

/* Kana, the common ideographs, and Hangul. */
static bool is_caseless_letter(uint32_t c) {
    return (c > 0x3040 && c < 0x3097) || (c > 0x30A0 && c < 0x30FB) || (c >= 0x4E00 && c < 0x9FA6) ||
           (c >= 0xAC00 && c < 0xD7A4);
}

static bool is_latin_1_letter(uint32_t c) {
    return c >= 0xC0 && c <= 0xFF && c != 0xD7 && c != 0xF7;
}

bool pc_ask_unicode(uint32_t character, const char *method) {
    if (is_in_no_class(character) || PyErr_Occurred()) return false;
    if (is_latin_1_letter(character) && !strcmp(method, character < 0xDF ? "isupper" : "islower")) return true;
    if (is_latin_1_letter(character) || is_caseless_letter(character))
        return !strcmp(method, "isalpha") || !strcmp(method, "isalnum");
    PyObject *string = PyUnicode_FromOrdinal((int)character);
    PyObject *answer = string ? PyObject_CallMethod(string, method, NULL) : NULL;
    bool is_so = answer == Py_True;
    Py_XDECREF(answer);
    Py_XDECREF(string);
    return is_so;
}
