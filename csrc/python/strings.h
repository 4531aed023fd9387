/* Python's strings as UTF-8, a buffer to write new ones in, and Python's own classes of characters.
 *
 * A function that fails leaves an exception set and goes on harmlessly, so its caller need only end in pc_checked. */
#ifndef PC_PYTHON_STRINGS_H
#define PC_PYTHON_STRINGS_H

#include "python/values.h"
// clang-format off
#include "kernel/characters.h"
// clang-format on

/* Returns `result`, or drops it and returns null if an exception is set. */
PyObject *pc_checked(PyObject *result);

/* Sets `*text` to a string's UTF-8, with any lone surrogates. It lives as long as the object that is returned. */
PyObject *pc_encode(PyObject *string, pc_utf8 *text);
PyObject *pc_decode(pc_utf8 text);
/* A converter for PyArg_ParseTuple from bytes to pc_utf8. */
int pc_bytes_argument(PyObject *argument, void *out);

/* A zeroed buffer is empty. */
typedef struct {
    uint8_t *bytes;
    size_t size, capacity;
} pc_buffer;

/* Makes room for `more` bytes. */
bool pc_grow(pc_buffer *buffer, size_t more);

/* The text must not lie in the buffer. */
PC_INLINE void pc_write(pc_buffer *buffer, pc_utf8 text) {
    size_t size = pc_size_of(text);
    if (!size || (size > buffer->capacity - buffer->size && !pc_grow(buffer, size))) return;
    memcpy(buffer->bytes + buffer->size, text.start, size);
    buffer->size += size;
}

PC_INLINE void pc_write_ascii(pc_buffer *buffer, const char *text) {
    pc_write(buffer, pc_utf8_of(text));
}

PC_INLINE void pc_write_byte(pc_buffer *buffer, uint8_t byte) {
    pc_write(buffer, (pc_utf8){&byte, &byte + 1});
}

/* What was written from `start` on. It is valid until the next write. */
PC_INLINE pc_utf8 pc_written(const pc_buffer *buffer, size_t start) {
    return start < buffer->size ? (pc_utf8){buffer->bytes + start, buffer->bytes + buffer->size} : pc_utf8_of("");
}

/* Frees the buffer, and returns its text as a string. */
PyObject *pc_finish_string(pc_buffer *buffer);

PC_INLINE bool pc_has_character(PyObject *string, Py_UCS4 character) {
    return PyUnicode_FindChar(string, character, 0, PY_SSIZE_T_MAX, 1) >= 0;
}

/* Asks a method of `str`, such as "isalpha", about a character beyond ASCII. */
bool pc_ask_unicode(uint32_t character, const char *method);

PC_INLINE bool pc_is_alpha(uint32_t c) {
    return c < 0x80 ? pc_is_letter((uint8_t)c) : pc_ask_unicode(c, "isalpha");
}

PC_INLINE bool pc_is_alnum(uint32_t c) {
    return c < 0x80 ? pc_is_letter((uint8_t)c) || pc_is_digit((uint8_t)c) : pc_ask_unicode(c, "isalnum");
}

PC_INLINE bool pc_is_lower(uint32_t c) {
    return c < 0x80 ? c - 'a' < 26 : pc_ask_unicode(c, "islower");
}

PC_INLINE bool pc_is_upper(uint32_t c) {
    return c < 0x80 ? c - 'A' < 26 : pc_ask_unicode(c, "isupper");
}

/* Superscripts and circled digits too. */
PC_INLINE bool pc_is_any_digit(uint32_t c) {
    return c < 0x80 ? pc_is_digit((uint8_t)c) : pc_ask_unicode(c, "isdigit");
}

/* \d of a regular expression. */
PC_INLINE bool pc_is_decimal(uint32_t c) {
    return pc_may_be_decimal(c) && (c < 0x80 || pc_ask_unicode(c, "isdecimal"));
}

/* \w of a regular expression. */
PC_INLINE bool pc_is_word(uint32_t c) {
    return c == '_' || pc_is_alnum(c);
}

#endif
