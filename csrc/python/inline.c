/* Writes the runs of a block or a cell as nested marks. Neighbours share the marks that they have in common. */
#include "python/blocks.h"
#include "python/delimiters.h"
#include "python/escaping.h"

/* From the outermost. */
typedef enum { LINK, RAISED, LOWERED, STRUCK, BOLD, ITALIC, MARKS } mark;

static const struct {
    const char *opener, *closer;
    pc_piece_kind kind;
} SPELLINGS[MARKS] = {{"[", "", PC_PIECE_TEXT},           {"<sup>", "</sup>", PC_PIECE_TEXT},
                      {"<sub>", "</sub>", PC_PIECE_TEXT}, {"~~", "~~", PC_PIECE_STRUCK},
                      {"**", "**", PC_PIECE_BOLD},        {"*", "*", PC_PIECE_ITALIC}};

enum { FARTHEST = 50 }; /* stretches that are looked at, to tell which of two marks lasts longer */

/* A run without the white space at its ends, which no mark may start or end with. */
typedef struct {
    size_t space, start, end; /* in the text of all runs: the white space before it, and its own text */
    unsigned marks;           /* a bit for each */
    PyObject *address;        /* or null; neighbours with one address have one object */
    PyObject *latex;          /* or null */
    bool is_code;
} stretch;

typedef struct {
    pc_buffer source;   /* the text of all runs */
    stretch *stretches; /* the last has no text */
    size_t count;
    unsigned used_signs; /* by the styles and formulas */
    unsigned harmless;
    bool has_signs;
    pc_buffer pending; /* text that is yet to be escaped */
    pc_buffer text;    /* of the pieces */
    pc_buffer pieces;  /* of pc_inline_piece */
    size_t formula;    /* the piece of the last one */
    struct {
        mark mark;
        size_t piece;
    } open[MARKS];
    size_t depth;
    PyObject *address; /* of the open link, or null */
} writer;

static bool has_field(PyObject *run, int field) {
    PyObject *value = PyTuple_GetItem(run, field);
    return value != Py_False && value != Py_None && PyObject_IsTrue(value) > 0;
}

static void write_string(pc_buffer *out, PyObject *string) {
    pc_utf8 text;
    PyObject *bytes = pc_encode(string, &text);
    pc_write(out, text);
    Py_XDECREF(bytes);
}

/* Steals the reference, and returns it unless the value is None or empty. */
static PyObject *if_any(PyObject *value) {
    if (value && PyObject_IsTrue(value) <= 0) Py_CLEAR(value);
    return value;
}

static unsigned marks_of(PyObject *run) {
    unsigned script = has_field(run, PC_RUN_SUPERSCRIPT) ? 1u << RAISED
                      : has_field(run, PC_RUN_SUBSCRIPT) ? 1u << LOWERED
                                                         : 0;
    return script | (unsigned)has_field(run, PC_RUN_STRIKEOUT) << STRUCK |
           (unsigned)has_field(run, PC_RUN_BOLD) << BOLD | (unsigned)has_field(run, PC_RUN_ITALIC) << ITALIC;
}

static unsigned signs_used_by(const stretch *s) {
    pc_utf8 latex = pc_utf8_of("");
    PyObject *bytes = s->latex ? pc_encode(s->latex, &latex) : NULL;
    unsigned signs = pc_markup_signs(latex);
    Py_XDECREF(bytes);
    return signs | (s->marks & (1u << BOLD | 1u << ITALIC) ? PC_MARKUP_STAR : 0) |
           (s->marks & 1u << STRUCK ? PC_MARKUP_TILDE : 0) | (s->is_code ? PC_MARKUP_BACKTICK : 0);
}

static void read_run(writer *w, PyObject *run, PyObject *run_type, PyObject *safe_link) {
    if (!PyTuple_Check(run) || PyTuple_Size(run) != PC_RUN_FIELDS) {
        PyErr_SetString(PyExc_TypeError, "not a Run");
        return;
    }
    const stretch *before = w->count ? &w->stretches[w->count - 1] : NULL;
    stretch s = {.space = before ? before->end : 0, .marks = marks_of(run), .is_code = has_field(run, PC_RUN_CODE)};
    if ((PyObject *)Py_TYPE(run) != run_type) s.latex = if_any(PyObject_GetAttrString(run, "latex"));
    w->used_signs |= signs_used_by(&s);
    size_t start = w->source.size;
    write_string(&w->source, PyTuple_GetItem(run, PC_RUN_TEXT));
    pc_utf8 core = pc_stripped(pc_written(&w->source, start));
    if (core.start == core.end) {
        Py_XDECREF(s.latex);
        return;
    }
    s.start = (size_t)(core.start - w->source.bytes), s.end = (size_t)(core.end - w->source.bytes);
    s.is_code &= !s.latex;
    if (has_field(run, PC_RUN_LINK) && !PyErr_Occurred())
        s.address = if_any(PyObject_CallFunctionObjArgs(safe_link, run, NULL));
    if (s.address && before && before->address && pc_are_equal(s.address, before->address)) {
        Py_DECREF(s.address);
        s.address = pc_share(before->address);
    }
    s.marks |= s.address ? 1u << LINK : 0;
    w->stretches[w->count++] = s;
}

/* The delimiters that the text has only once, and that none of its styles or formulas is written with. */
static unsigned lone_signs(const writer *w) {
    static const char *const DELIMITERS[] = {"*", "_", "~", "`"};
    pc_utf8 text = pc_written(&w->source, 0);
    unsigned lone = 0;
    for (size_t i = 0; i < PC_COUNT(DELIMITERS); i++) {
        const uint8_t *first = pc_find(text, DELIMITERS[i]);
        if (first && !pc_has_byte((pc_utf8){first + 1, text.end}, *first))
            lone |= pc_markup_signs(pc_utf8_of(DELIMITERS[i]));
    }
    return lone & ~w->used_signs;
}

static size_t piece_count(const writer *w) {
    return w->pieces.size / sizeof(pc_inline_piece);
}

static pc_inline_piece *piece_at(const writer *w, size_t index) {
    return (pc_inline_piece *)w->pieces.bytes + index;
}

/* Starts a piece, which has what is written next. */
static void start_piece(writer *w, pc_piece_kind kind) {
    if (!pc_grow(&w->pieces, sizeof(pc_inline_piece))) return;
    *piece_at(w, piece_count(w)) = (pc_inline_piece){.start = w->text.size, .kind = kind};
    w->pieces.size += sizeof(pc_inline_piece);
}

static void add_piece(writer *w, const char *text, pc_piece_kind kind) {
    start_piece(w, kind);
    pc_write_ascii(&w->text, text);
}

static void put_code(pc_buffer *out, pc_utf8 text) {
    size_t longest = 0, run = 0;
    for (const uint8_t *at = text.start; at < text.end; at++) {
        run = *at == '`' ? run + 1 : 0;
        longest = PC_MAX(longest, run);
    }
    for (size_t i = 0; i <= longest; i++) pc_write_byte(out, '`');
    if (longest) pc_write_byte(out, ' ');
    for (const uint8_t *at = text.start; at < text.end; at++) pc_write_byte(out, *at == '\n' ? ' ' : *at);
    if (longest) pc_write_byte(out, ' ');
    for (size_t i = 0; i <= longest; i++) pc_write_byte(out, '`');
}

static void add_pending(writer *w, bool is_code) {
    pc_utf8 text = pc_written(&w->pending, 0);
    if (!w->pending.size) return;
    w->pending.size = 0;
    if (!is_code && !w->address && w->formula && w->formula + 1 == piece_count(w) && pc_is_any_digit(pc_first_of(text)))
        add_piece(w, "<!---->", PC_PIECE_TEXT); /* or the formula's "$" would be a price's */
    start_piece(w, PC_PIECE_TEXT);
    if (is_code && w->address && pc_has_byte(text, ']')) { /* at the start of a line, a code span could define a link */
        pc_write_ascii(&w->text, "<code>");
        pc_put_label(&w->text, text);
        pc_write_ascii(&w->text, "</code>");
    } else if (is_code) {
        put_code(&w->text, text);
    } else if (w->address) {
        pc_put_label(&w->text, text);
    } else if (w->has_signs) {
        pc_put_linked(&w->text, text, w->harmless);
    } else {
        pc_write(&w->text, text);
    }
}

static void add_formula(writer *w, PyObject *latex) {
    if (pc_last_of(pc_written(&w->text, 0)) == '$') add_piece(w, "<!---->", PC_PIECE_TEXT);
    w->formula = piece_count(w);
    add_piece(w, "$", PC_PIECE_TEXT);
    write_string(&w->text, latex);
    pc_write_byte(&w->text, '$');
}

/* Returns the ASCII for one of Unicode's superscripts and subscripts, or 0; see PLAIN_SCRIPTS in pdfcore/runs.py. */
static uint8_t plain_script(uint32_t c) {
    static const char SIGNS[] = "0123456789+-=()";
    if (c == 0xB2 || c == 0xB3 || c == 0xB9) return c == 0xB9 ? '1' : (uint8_t)SIGNS[c & 15];
    return c == 0x2070 || (c >= 0x2074 && c < 0x208F) ? (uint8_t)SIGNS[c & 15] : 0;
}

static pc_utf8 source_text(const writer *w, size_t start, size_t end) {
    return start < end ? (pc_utf8){w->source.bytes + start, w->source.bytes + end} : pc_utf8_of("");
}

static void keep_text(writer *w, const stretch *s) {
    pc_utf8 text = source_text(w, s->start, s->end);
    while (s->marks & (1u << RAISED | 1u << LOWERED) && text.start < text.end) {
        const uint8_t *at = text.start;
        uint8_t plain = plain_script(pc_take_first(&text));
        if (plain)
            pc_write_byte(&w->pending, plain);
        else
            pc_write(&w->pending, (pc_utf8){at, text.start});
    }
    pc_write(&w->pending, text);
}

/* Returns the first stretch from `start` on that lacks the mark, or else `stop`. A link is that of `start`. */
static size_t reach(const writer *w, size_t start, mark m, size_t stop) {
    const PyObject *address = w->stretches[start].address;
    while (start < stop && w->stretches[start].marks >> m & 1 && (m != LINK || w->stretches[start].address == address))
        start++;
    return start;
}

/* Returns how many of the open marks stay open. A mark that ends inside a link must not hold its start. */
static size_t kept_marks(const writer *w, size_t index) {
    const stretch *s = &w->stretches[index];
    size_t kept = 0;
    while (kept < w->depth && s->marks >> w->open[kept].mark & 1 &&
           (w->open[kept].mark != LINK || s->address == w->address))
        kept++;
    if (!kept || !s->address || s->address == s[-1].address) return kept;
    size_t end = reach(w, index, LINK, w->count), lasting = 0;
    while (lasting < kept && reach(w, index, w->open[lasting].mark, end) == end) lasting++;
    return lasting;
}

/* Opens a link first, and then the mark that lasts longest. */
static void open_marks(writer *w, size_t index, unsigned marks) {
    size_t stop = PC_MIN(index + FARTHEST, w->count);
    while (marks) {
        mark next = LINK;
        size_t farthest = 0;
        for (mark m = RAISED; m < MARKS && !(marks & 1u << LINK); m++) {
            size_t end = !(marks >> m & 1) ? 0 : marks == 1u << m ? stop : reach(w, index, m, stop);
            if (end > farthest) next = m, farthest = end;
        }
        marks &= ~(1u << next);
        if (next == LINK) {
            w->address = w->stretches[index].address;
            pc_prepare_link(&w->text, 0);
        }
        w->open[w->depth].mark = next, w->open[w->depth++].piece = piece_count(w);
        add_piece(w, SPELLINGS[next].opener, SPELLINGS[next].kind);
    }
}

/* Whether all that follows the piece is the address as a label. */
static bool shows_address(const writer *w, size_t opener, pc_utf8 address) {
    if (piece_count(w) != opener + 2 || pc_address_end(address) != address.end) return false;
    pc_buffer label = {0};
    pc_put_label(&label, address);
    pc_utf8 shown = pc_written(&w->text, piece_at(w, opener + 1)->start);
    bool is_same = label.size && label.size == pc_size_of(shown) && !memcmp(label.bytes, shown.start, label.size);
    PyMem_Free(label.bytes);
    return is_same;
}

static void close_link(writer *w, size_t opener) {
    pc_utf8 address;
    PyObject *bytes = pc_encode(w->address, &address);
    if (shows_address(w, opener, address)) {
        w->text.size = piece_at(w, opener)->start;
        w->pieces.size -= sizeof(pc_inline_piece);
        pc_put_address(&w->text, address);
    } else {
        start_piece(w, PC_PIECE_TEXT);
        pc_put_destination(&w->text, address);
    }
    Py_XDECREF(bytes);
    w->address = NULL;
}

static void close_marks(writer *w, size_t kept) {
    while (w->depth > kept) {
        mark m = w->open[--w->depth].mark;
        size_t opener = w->open[w->depth].piece, closer = piece_count(w);
        if (m == LINK) {
            close_link(w, opener);
            continue;
        }
        add_piece(w, SPELLINGS[m].closer, SPELLINGS[m].kind);
        if (!PyErr_Occurred()) piece_at(w, opener)->partner = closer, piece_at(w, closer)->partner = opener;
    }
}

static void write_stretches(writer *w) {
    static const stretch PLAIN = {0};
    add_piece(w, " ", PC_PIECE_TEXT);
    for (size_t i = 0; i < w->count && !PyErr_Occurred(); i++) {
        const stretch *s = &w->stretches[i], *before = i ? s - 1 : &PLAIN;
        bool is_alike =
            s->marks == before->marks && s->address == before->address && s->is_code == before->is_code && !s->latex;
        size_t kept = is_alike ? w->depth : kept_marks(w, i);
        if (!is_alike && (before->is_code || kept < w->depth)) {
            add_pending(w, before->is_code);
            close_marks(w, kept);
        }
        pc_write(&w->pending, source_text(w, s->space, s->start));
        unsigned unopened = s->marks;
        for (size_t depth = 0; depth < w->depth; depth++) unopened &= ~(1u << w->open[depth].mark);
        if (!is_alike && (s->is_code || s->latex || unopened)) {
            add_pending(w, false);
            open_marks(w, i, unopened);
        }
        if (s->latex)
            add_formula(w, s->latex);
        else
            keep_text(w, s);
    }
    add_pending(w, false);
    add_piece(w, " ", PC_PIECE_TEXT);
}

void pc_put_runs(pc_buffer *out, PyObject *runs, bool is_whole, PyObject *run_type, PyObject *safe_link) {
    PyObject *tuple = PySequence_Tuple(runs);
    if (!tuple) return;
    Py_ssize_t count = PyTuple_Size(tuple);
    writer w = {.stretches = PyMem_Malloc(((size_t)count + 1) * sizeof(stretch))};
    if (!w.stretches) PyErr_NoMemory();
    for (Py_ssize_t i = 0; i < count && !PyErr_Occurred(); i++)
        read_run(&w, PyTuple_GetItem(tuple, i), run_type, safe_link);
    if (!PyErr_Occurred()) {
        w.stretches[w.count++] = (stretch){0};
        w.has_signs = pc_markup_signs(pc_written(&w.source, 0)) & (PC_MARKUP_SIGNS | PC_MARKUP_SLASH);
        w.harmless = w.has_signs && is_whole ? lone_signs(&w) : 0;
        write_stretches(&w);
    }
    if (!PyErr_Occurred()) pc_put_pieces(out, pc_written(&w.text, 0), piece_at(&w, 0), piece_count(&w));
    for (size_t i = 0; i < w.count; i++) {
        Py_XDECREF(w.stretches[i].address);
        Py_XDECREF(w.stretches[i].latex);
    }
    void *memory[] = {w.stretches, w.source.bytes, w.pending.bytes, w.text.bytes, w.pieces.bytes};
    for (size_t i = 0; i < PC_COUNT(memory); i++) PyMem_Free(memory[i]);
    Py_DECREF(tuple);
}
