/* How lines join where their last and first characters tell. */
#include "python/blocks.h"

static bool is_hangul(uint32_t c) {
    return c >= 0xAC00 && c <= 0xD7A3;
}

static bool may_end_in_address(pc_utf8 line) {
    pc_utf8 word = {line.end, line.end};
    while (word.start > line.start && word.start[-1] != ' ') word.start--;
    return pc_find(word, "http") || pc_find(word, "www.");
}

char pc_certain_separator(pc_utf8 line, pc_utf8 following) {
    enum { SOFT_HYPHEN = 0xAD, HYPHEN = 0x2010, EN_DASH = 0x2013, EM_DASH = 0x2014 };
    pc_utf8 rest = line;
    uint32_t last = pc_take_last(&rest), first = pc_first_of(following);
    if (last == '-' || last == SOFT_HYPHEN || last == HYPHEN || (is_hangul(last) && is_hangul(first))) return 0;
    if (last == EN_DASH || last == EM_DASH) return pc_last_of(rest) == ' ' ? ' ' : '+';
    if (pc_is_unspaced(last) && pc_is_unspaced(first)) return '+';
    return pc_is_among(last, "/_=?&#%~:.") && may_end_in_address(line) ? 0 : ' ';
}

PyObject *pc_certain_joint(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *upper, *lower;
    if (!PyArg_ParseTuple(arguments, "UU", &upper, &lower)) return NULL;
    pc_utf8 line, following;
    PyObject *line_bytes = pc_encode(upper, &line), *following_bytes = pc_encode(lower, &following);
    char separator = pc_certain_separator(line, following);
    Py_XDECREF(line_bytes);
    Py_XDECREF(following_bytes);
    return pc_checked(separator ? PyUnicode_FromString(separator == ' ' ? "space" : "tight") : pc_share(Py_None));
}
