/* Counts the words of a text, in lower case and without their punctuation. */
#include "python/blocks.h"

static const char INDEX_NAME[] = "pdfcore.word_index";
enum { STEM_BYTES = 6 }; /* words that start with the same so many share a chain, so that a start can be looked up */
enum { LONGEST_CHAIN = 400 }; /* bounds the work; no language has so many words with one stem in a few pages */

typedef struct {
    uint32_t start, size; /* in the text */
    uint32_t count;
    uint32_t next; /* in its chain, from 1; 0 for none */
} word;

typedef struct {
    pc_buffer text; /* the words, with spaces between them */
    word *words;
    uint32_t *chains;
    size_t count, mask;
} word_index;

/* Each character of ASCII in lower case, or a space if it parts words. */
static const char IN_WORDS[] = "\0\1\2\3\4\5\6\7\10     \16\17\20\21\22\23\24\25\26\27\30\31\32\33\34\35\36\37"
                               "             -  0123456789      "
                               " abcdefghijklmnopqrstuvwxyz     "
                               " abcdefghijklmnopqrstuvwxyz    \177";

static bool is_wide_separator(uint32_t c) {
    return c == 0xAB || c == 0xBB || c == 0x2013 || c == 0x2014 || c == 0x2018 || c == 0x2019 ||
           (c >= 0x201C && c <= 0x201E);
}

/* False for punctuation and the small letters of Latin-1, which are most of what western text has beyond ASCII. */
static bool may_be_capital(uint32_t c) {
    return c >= 0xC0 && !(c >= 0xDF && c <= 0xFF) && !(c >= 0x2000 && c < 0x2100) && !(c >= 0x2500 && c < 0x2C00) &&
           !(c >= 0x2E80 && c < 0xA640) && !(c >= 0xAC00 && c < 0xFF00);
}

/* Writes one line's words. Unless it `is_lowered`, it writes nothing and fails at a capital beyond ASCII. */
static bool write_words(pc_buffer *words, pc_utf8 line, bool is_lowered) {
    if (line.start == line.end || !pc_grow(words, pc_size_of(line))) return true;
    uint8_t *out = words->bytes + words->size;
    while (line.start < line.end) {
        if (PC_LIKELY(*line.start < 0x80)) {
            *out++ = (uint8_t)IN_WORDS[*line.start++];
            continue;
        }
        const uint8_t *at = line.start;
        uint32_t c = pc_take_first(&line);
        if (!is_lowered && may_be_capital(c)) return false;
        if (c == 0x2010 || is_wide_separator(c))
            *out++ = c == 0x2010 ? '-' : ' ';
        else
            while (at < line.start) *out++ = *at++;
    }
    words->size = (size_t)(out - words->bytes);
    return true;
}

static void write_lowered_words(pc_buffer *words, pc_utf8 line) {
    PyObject *string = pc_decode(line), *lowered = string ? PyObject_CallMethod(string, "lower", NULL) : NULL;
    PyObject *bytes = pc_encode(lowered, &line);
    write_words(words, line, true);
    Py_XDECREF(bytes);
    Py_XDECREF(lowered);
    Py_XDECREF(string);
}

static void write_text(pc_buffer *words, pc_utf8 text) {
    pc_grow(words, pc_size_of(text) + 1);
    for (const uint8_t *end; text.start < text.end; text.start = end ? end + 1 : text.end) {
        end = pc_find(text, "\n");
        pc_utf8 line = {text.start, end ? end : text.end};
        if (!write_words(words, line, false)) write_lowered_words(words, line);
        /* The halves of a hyphenated word must not count as words, so they are joined by a NUL. */
        if (end && pc_last_of(pc_written(words, 0)) == '-')
            words->bytes[words->size - 1] = 0;
        else if (end)
            pc_write_byte(words, ' ');
    }
    pc_write_byte(words, ' ');
}

static uint32_t *chain_of(const word_index *index, pc_utf8 text) {
    uint64_t stem = 0;
    for (size_t i = 0; i < PC_MIN(pc_size_of(text), (size_t)STEM_BYTES); i++) stem = stem << 8 | text.start[i];
    return &index->chains[stem * 0x9E3779B97F4A7C15u >> 32 & index->mask];
}

/* Returns the first word that is the text, or with `is_start` that starts with it; or null. `*steps` counts those that
 * were passed. */
static word *find(const word_index *index, pc_utf8 text, bool is_start, size_t *steps) {
    size_t size = pc_size_of(text);
    for (uint32_t at = *chain_of(index, text); at; at = index->words[at - 1].next, ++*steps) {
        word *found = &index->words[at - 1];
        if ((is_start ? found->size >= size : found->size == size) &&
            !memcmp(index->text.bytes + found->start, text.start, size))
            return found;
    }
    return NULL;
}

static void add_word(word_index *index, pc_utf8 text) {
    size_t steps = 0;
    word *known = find(index, text, false, &steps);
    if (known) {
        known->count++;
    } else if (steps < LONGEST_CHAIN) {
        uint32_t *chain = chain_of(index, text);
        index->words[index->count++] =
            (word){(uint32_t)(text.start - index->text.bytes), (uint32_t)pc_size_of(text), 1, *chain};
        *chain = (uint32_t)index->count;
    }
}

static void add_words(word_index *index) {
    pc_utf8 text = pc_written(&index->text, 0);
    size_t most = 0, chains = 1;
    for (const uint8_t *at = text.start; at < text.end; at++) most += *at == ' ';
    while (chains < most / 2) chains *= 2;
    index->mask = chains - 1;
    index->words = PyMem_Malloc(most * sizeof *index->words);
    index->chains = PyMem_Calloc(chains, sizeof *index->chains);
    if (!index->words || !index->chains || pc_size_of(text) > UINT32_MAX) {
        PyErr_NoMemory();
        return;
    }
    for (const uint8_t *end; (end = pc_find(text, " ")); text.start = end + 1)
        if (end > text.start) add_word(index, (pc_utf8){text.start, end});
}

static void free_index(word_index *index) {
    PyMem_Free(index->text.bytes);
    PyMem_Free(index->words);
    PyMem_Free(index->chains);
    PyMem_Free(index);
}

static void free_capsule(PyObject *capsule) {
    free_index(PyCapsule_GetPointer(capsule, INDEX_NAME));
}

PyObject *pc_index_words(PyObject *module, PyObject *arguments) {
    (void)module;
    pc_utf8 text;
    if (!PyArg_ParseTuple(arguments, "O&", pc_bytes_argument, &text)) return NULL;
    word_index *index = PyMem_Calloc(1, sizeof *index);
    if (!index) return PyErr_NoMemory();
    write_text(&index->text, text);
    add_words(index);
    PyObject *capsule = PyErr_Occurred() ? NULL : PyCapsule_New(index, INDEX_NAME, free_capsule);
    if (!capsule) free_index(index);
    return capsule;
}

/* Returns the count of the word that is found, or 0. */
static uint32_t look_up(PyObject *arguments, bool is_start) {
    PyObject *capsule, *string;
    if (!PyArg_ParseTuple(arguments, "OU", &capsule, &string)) return 0;
    const word_index *index = PyCapsule_GetPointer(capsule, INDEX_NAME);
    pc_utf8 text;
    PyObject *bytes = pc_encode(string, &text);
    size_t steps = 0;
    const word *found = bytes ? find(index, text, is_start, &steps) : NULL;
    Py_XDECREF(bytes);
    return found ? found->count : 0;
}

PyObject *pc_count_word(PyObject *module, PyObject *arguments) {
    (void)module;
    return pc_checked(PyLong_FromUnsignedLong(look_up(arguments, false)));
}

PyObject *pc_has_word_from(PyObject *module, PyObject *arguments) {
    (void)module;
    return pc_checked(pc_make_bool(look_up(arguments, true)));
}
