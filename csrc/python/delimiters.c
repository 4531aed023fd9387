/* Tells where CommonMark takes "*", "**" and "~~" as they were meant, and puts HTML in the other places.
 *
 * The rules are those for runs of delimiters in section 6.2 of the specification. Its versions differ on whether
 * symbols are punctuation, so a delimiter must work either way. */
#include "python/delimiters.h"

enum { LONGEST_RUN = 3 }; /* the parser splits a longer run of asterisks in other ways than it was written */

typedef struct {
    pc_utf8 text;
    pc_inline_piece *pieces;
    size_t count;
} row;

typedef struct {
    uint32_t before, after; /* characters */
    size_t length;
} delimiter_run;

/* Whether the character's general category starts in this way. */
static bool has_category(uint32_t character, const char *start) {
    PyObject *module = PyErr_Occurred() ? NULL : PyImport_ImportModule("unicodedata");
    PyObject *category = module ? PyObject_CallMethod(module, "category", "C", (int)character) : NULL;
    const char *name = category ? PyUnicode_AsUTF8AndSize(category, NULL) : NULL;
    bool is_so = name && pc_starts_with(pc_utf8_of(name), start);
    Py_XDECREF(category);
    Py_XDECREF(module);
    return is_so;
}

/* Whether it is surely white space or punctuation. */
static bool is_boundary(uint32_t c) {
    if (c < 0x80) return pc_is_among(c, "\t\n\r") || (c >= ' ' && c < 0x7F && !pc_is_alnum(c));
    return has_category(c, pc_is_white(c) ? "Zs" : "P");
}

/* Whether it is surely neither white space nor punctuation. */
static bool is_letter(uint32_t c) {
    return pc_is_alnum(c) || (c >= 0x80 && has_category(c, "M"));
}

/* Whether a delimiter may have the first character on the side of its text, and the second on the other. */
static bool is_flanking(uint32_t inner, uint32_t outer) {
    return outer == ' ' || is_letter(inner) || is_boundary(outer);
}

static pc_utf8 text_of(const row *r, size_t place) {
    return (pc_utf8){r->text.start + r->pieces[place].start,
                     place + 1 < r->count ? r->text.start + r->pieces[place + 1].start : r->text.end};
}

static bool is_in_run(const pc_inline_piece *piece, bool of_tildes) {
    return piece->kind != PC_PIECE_TEXT && !piece->is_tag && (piece->kind == PC_PIECE_STRUCK) == of_tildes;
}

static delimiter_run run_at(const row *r, size_t place) {
    const pc_inline_piece *pieces = r->pieces;
    bool of_tildes = pieces[place].kind == PC_PIECE_STRUCK;
    size_t start = place, end = place + 1;
    while (is_in_run(&pieces[start - 1], of_tildes)) start--;
    while (is_in_run(&pieces[end], of_tildes)) end++;
    return (delimiter_run){pieces[start - 1].is_tag ? '>' : pc_last_of(text_of(r, start - 1)),
                           pieces[end].is_tag ? '<' : pc_first_of(text_of(r, end)),
                           pieces[end].start - pieces[start].start};
}

/* Whether the pair that opens at `start` is parsed as one. The pair of asterisks around it opens at `outer`, or 0. */
static bool works(const row *r, size_t start, size_t outer) {
    delimiter_run opener = run_at(r, start), closer = run_at(r, r->pieces[start].partner);
    if (opener.length > LONGEST_RUN || !is_flanking(opener.after, opener.before) ||
        !is_flanking(closer.before, closer.after))
        return false;
    if (!outer || opener.before == ' ' || outer == start - 1 || (is_boundary(opener.before) && is_letter(opener.after)))
        return true;
    /* The opener could close too. The "rule of three" prevents that, unless the outer pair opened with three. */
    return run_at(r, outer).length < LONGEST_RUN;
}

/* Makes tags of the pairs that do not work, and tells whether there were any. */
static bool replace_failures(const row *r) {
    bool has_changed = false;
    for (size_t start = 1, outer = 0; start < r->count; start++) {
        pc_inline_piece *piece = &r->pieces[start];
        if (piece->kind == PC_PIECE_TEXT || piece->is_tag || piece->partner < start) continue;
        bool is_emphasis = piece->kind != PC_PIECE_STRUCK;
        if (outer && r->pieces[outer].partner < start) outer = 0;
        if (!works(r, start, is_emphasis ? outer : 0))
            has_changed = piece->is_tag = r->pieces[piece->partner].is_tag = true;
        else if (!outer && is_emphasis)
            outer = start;
    }
    return has_changed;
}

void pc_put_pieces(pc_buffer *out, pc_utf8 text, pc_inline_piece *pieces, size_t count) {
    static const char *const TAGS[] = {[PC_PIECE_ITALIC] = "i>", [PC_PIECE_BOLD] = "b>", [PC_PIECE_STRUCK] = "del>"};
    const row r = {text, pieces, count};
    while (replace_failures(&r)) continue; /* a tag changes what its neighbours stand beside */
    for (size_t i = 1; i + 1 < count; i++) {
        if (pieces[i].is_tag) {
            pc_write_ascii(out, pieces[i].partner > i ? "<" : "</");
            pc_write_ascii(out, TAGS[pieces[i].kind]);
        } else {
            pc_write(out, text_of(&r, i));
        }
    }
}
