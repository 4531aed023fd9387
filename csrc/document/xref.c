/* Cross-reference tables and streams (ISO 32000-2, 7.5.4 to 7.5.8). Sections are read newest first, so the first entry
 * for a number stands. Nothing is sized by what the file declares: `Size` is not even needed. */
#include "document/file.h"

enum {
    USUAL_TAIL = 1 << 10,   /* `startxref` lies within this of the end, unless junk follows */
    LONGEST_TAIL = 1 << 20, /* with more junk than this, the file is scanned */
    LINE_VIEW = 128,        /* holds any line of a table, with loose white space */
    ENTRY_SIZE = 20,
    FREE_LIST_HEAD = 65535, /* the generation of object 0 */
    WIDEST_FIELD = 8,
};

typedef struct {
    pc_file *file;
    pc_map visited;   /* offsets of the sections read */
    pc_numbers freed; /* by the current table; they wait for its XRefStm, which may define them after all */
    pc_buffer rows;   /* of the current stream */
} xref_reader;

static bool list(pc_file *file, uint64_t number, pc_location location) {
    if (number > UINT32_MAX) return true;
    pc_location *slot = pc_table_slot(&file->listed, (uint32_t)number);
    if (slot && slot->kind == PC_UNLISTED) *slot = location;
    return slot != NULL;
}

static bool list_in_file(pc_file *file, uint64_t number, uint64_t offset) {
    /* Offset 0 is how some writers mark a number that they never used. */
    if (offset == 0) return true;
    return list(file, number, (pc_location){PC_MIN(offset, file->source.size) + file->origin, .kind = PC_IN_FILE});
}

/* ---- Tables ---- */

/* A lexer that slides along the file. */
typedef struct {
    pc_source *source;
    pc_lexer lexer;
    uint64_t end_offset; /* of `lexer.end` */
} cursor;

static uint64_t offset_of(const cursor *text) {
    return text->end_offset - (uint64_t)(text->lexer.end - text->lexer.at);
}

static cursor cursor_at(pc_source *source, uint64_t offset) {
    pc_bytes view = pc_source_view(source, offset, 2 * LINE_VIEW);
    return (cursor){source, pc_lexer_on(view), offset + view.size};
}

PC_INLINE void show_next_line(cursor *text) {
    if (text->lexer.end - text->lexer.at < LINE_VIEW && text->end_offset < text->source->size)
        *text = cursor_at(text->source, offset_of(text));
}

/* The value of eight digits, all at once; false if they are not all digits. */
PC_INLINE bool read_eight_digits(const uint8_t *at, uint64_t *value) {
    uint64_t word = pc_load_little_endian(at) ^ 0x3030303030303030u;
    if ((word | (word + 0x0606060606060606u)) & 0xF0F0F0F0F0F0F0F0u) return false;
    word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FFu;
    word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFFu;
    *value = (word * 10000 + (word >> 32)) & 0xFFFFFFFFu;
    return true;
}

/* A line of a table: an offset, a generation and a mark; or, without a mark, the start and count of a subsection. */
typedef struct {
    uint64_t first, second;
    uint8_t mark;
} line;

/* The fast path: reads the two forms of entry that nearly all of a table consists of, each with two bytes of white
 * space after it. */
PC_INLINE bool read_usual_line(pc_lexer *lexer, line *out) {
    const uint8_t *at = lexer->at;
    if (lexer->end - at < ENTRY_SIZE || memcmp(at, "00", 2) != 0) return false;
    bool in_use = memcmp(at + 10, " 00000 n", 8) == 0;
    if ((!in_use && memcmp(at + 10, " 65535 f", 8) != 0) || !read_eight_digits(at + 2, &out->first)) return false;
    out->second = in_use ? 0 : FREE_LIST_HEAD;
    out->mark = at[17];
    lexer->at += pc_is_space(at[18]) && pc_is_space(at[19]) ? ENTRY_SIZE : ENTRY_SIZE - 2;
    return true;
}

static bool read_any_line(pc_lexer *lexer, line *out) {
    pc_lexer_skip_space(lexer);
    if (!pc_read_unsigned(lexer, &out->first) || !pc_read_unsigned(lexer, &out->second)) return false;
    pc_lexer_skip_space(lexer);
    out->mark = lexer->at < lexer->end && (*lexer->at == 'n' || *lexer->at == 'f') ? *lexer->at++ : 0;
    pc_lexer_skip_space(lexer);
    return true;
}

/* Reads lines up to `trailer`, and leaves the cursor after it. A line is told by its form and not by the count of its
 * subsection, which may be wrong. */
static bool read_entries(xref_reader *reader, cursor *text) {
    pc_file *file = reader->file;
    pc_lexer *lexer = &text->lexer;
    uint64_t number = 0;
    for (uint64_t lines_read = 0; pc_tick(file->budget, ENTRY_SIZE); lines_read++) {
        line entry;
        show_next_line(text);
        if (!read_usual_line(lexer, &entry) && !read_any_line(lexer, &entry)) break;
        if (lines_read == 1 && number == 1 && entry.mark == 'f' && entry.second == FREE_LIST_HEAD && !entry.first) {
            pc_warn(file->budget, "xref_off_by_one", "the cross-reference table counts from 1 instead of 0");
            number = 0;
        }
        if (entry.mark == 'n')
            list_in_file(file, number, entry.first);
        else if (entry.mark == 'f' && number <= UINT32_MAX)
            pc_vector_push(file->budget, &reader->freed, (uint32_t)number);
        number = entry.mark ? number + 1 : entry.first;
    }
    if (pc_stopped(file->budget) || !pc_starts_with(lexer->at, lexer->end, "trailer")) return false;
    lexer->at += strlen("trailer");
    return true;
}

/* ---- Streams ---- */

PC_INLINE uint64_t read_field(const uint8_t **at, size_t width) {
    uint64_t value = 0;
    while (width--) value = value << 8 | *(*at)++;
    return value;
}

static bool list_row(pc_file *file, uint64_t number, const uint8_t *row, const size_t widths[3]) {
    uint64_t type = widths[0] ? read_field(&row, widths[0]) : 1;
    uint64_t place = read_field(&row, widths[1]);
    if (type == 1) return list_in_file(file, number, place);
    if (type != 2) return list(file, number, (pc_location){.kind = PC_FREED});
    uint32_t index = (uint32_t)read_field(&row, widths[2]) & PC_LARGEST_INDEX;
    return list(file, number, (pc_location){0, (uint32_t)place, index, PC_IN_OBJECT_STREAM});
}

static bool read_rows(xref_reader *reader, const pc_object *stream) {
    pc_file *file = reader->file;
    size_t widths[3], row_size = 0;
    for (size_t i = 0; i < 3; i++) {
        int64_t width = pc_integer(pc_at(file, pc_get(file, stream, "W"), i), -1);
        if (width < 0 || width > WIDEST_FIELD) return false;
        row_size += widths[i] = (size_t)width;
    }
    reader->rows.count = 0;
    if (widths[1] == 0 || !pc_stream_read(file, stream, &reader->rows)) return false;
    const uint8_t *row = reader->rows.items;
    uint64_t rows_left = reader->rows.count / row_size;
    const pc_object *index = pc_get(file, stream, "Index");
    bool indexed = pc_array_length(index) >= 2;
    for (size_t pair = 0; pair < (indexed ? index->length / 2 : 1); pair++) {
        int64_t first = indexed ? pc_integer(pc_at(file, index, 2 * pair), -1) : 0;
        int64_t count = indexed ? pc_integer(pc_at(file, index, 2 * pair + 1), -1) : (int64_t)rows_left;
        if (first < 0 || count < 0) return false;
        for (int64_t i = 0; i < count && rows_left; i++, rows_left--, row += row_size)
            if (!pc_tick(file->budget, ENTRY_SIZE) || !list_row(file, (uint64_t)(first + i), row, widths)) return false;
    }
    return row != reader->rows.items;
}

static bool read_stream_section(xref_reader *reader, uint64_t offset, pc_definition *trailer) {
    if (!pc_parse_definition_at(reader->file, offset, 0, trailer)) return false;
    /* A scan makes good whatever damage these rows have, so that is no loss to warn of. */
    pc_report *report = &reader->file->budget->report;
    uint32_t warning_count = report->warning_count;
    bool whole = read_rows(reader, &trailer->value);
    for (uint32_t i = warning_count; i < report->warning_count; i++) whole &= !report->warnings[i].lost;
    if (!whole) report->warning_count = warning_count;
    return whole;
}

/* ---- The chain of sections ---- */

static bool is_first_visit(xref_reader *reader, uint64_t offset) {
    return !pc_map_get(&reader->visited, offset + 1) &&
           pc_map_put(reader->file->budget, &reader->visited, offset + 1, reader);
}

static bool read_section(xref_reader *reader, uint64_t offset, pc_definition *trailer) {
    pc_file *file = reader->file;
    cursor text = cursor_at(&file->source, offset);
    pc_lexer_skip_space(&text.lexer);
    if (!pc_starts_with(text.lexer.at, text.lexer.end, "xref")) return read_stream_section(reader, offset, trailer);
    text.lexer.at += strlen("xref");
    reader->freed.count = 0;
    if (!read_entries(reader, &text) || !pc_parse_value_at(file, offset_of(&text), UINT64_MAX, trailer)) return false;
    int64_t hybrid = pc_integer(pc_dict_find(&trailer->value, "XRefStm"), 0);
    if (hybrid > 0 && is_first_visit(reader, (uint64_t)hybrid) &&
        !read_stream_section(reader, file->origin + (uint64_t)hybrid, &(pc_definition){0}))
        return false;
    for (size_t i = 0; i < reader->freed.count; i++)
        if (!list(file, reader->freed.items[i], (pc_location){.kind = PC_FREED})) return false;
    return trailer->value.type == PC_DICT;
}

static bool read_chain(xref_reader *reader, uint64_t offset) {
    pc_file *file = reader->file;
    while (is_first_visit(reader, offset)) {
        pc_definition trailer = {0};
        if (!read_section(reader, file->origin + offset, &trailer)) return false;
        if (!pc_dict_find(&file->trailer, "Root")) {
            file->trailer = trailer.value;
            if (!pc_keep_object(file, &file->trailer)) return false;
        }
        int64_t previous = pc_integer(pc_get(file, &trailer.value, "Prev"), 0);
        if (previous <= 0) return previous == 0;
        offset = (uint64_t)previous;
        pc_trim_objects(file);
    }
    pc_warn(file->budget, "xref_cycle", "the sections of the cross-reference table lead back to each other");
    return true;
}

/* Reads the last `startxref` within `span` bytes of the end. False if objects follow it: they are an update that lost
 * its own table. */
static bool find_start(pc_file *file, uint64_t span, uint64_t *start) {
    pc_source *source = &file->source;
    uint64_t last = source->size, at = source->size - PC_MIN(source->size, span);
    for (; (at = pc_source_find(source, at, source->size, "startxref")) < source->size; at++) last = at;
    if (last == source->size || pc_source_find(source, last, source->size, " obj") < source->size) return false;
    pc_lexer lexer = pc_lexer_on(pc_source_view(source, last + strlen("startxref"), span));
    if (!pc_read_unsigned(&lexer, start)) return false;
    while (lexer.at < lexer.end && (pc_is_space(*lexer.at) || memchr("%EOF", *lexer.at, 4))) lexer.at++;
    if (lexer.at < lexer.end) pc_warn(file->budget, "junk_after_end", "bytes after the end of the PDF were ignored");
    return true;
}

static bool read_from(pc_file *file, uint64_t start) {
    xref_reader reader = {.file = file};
    pc_table_clear(&file->listed);
    file->trailer = (pc_object){.type = PC_NULL};
    file->scan.barred = true; /* an indirect Length is not listed yet, and not worth a scan */
    bool whole = read_chain(&reader, start);
    file->scan.barred = false;
    pc_map_free(file->budget, &reader.visited);
    pc_vector_free(file->budget, &reader.freed);
    pc_vector_free(file->budget, &reader.rows);
    return whole && !pc_stopped(file->budget);
}

bool pc_read_xref(pc_file *file) {
    uint64_t start;
    if (!find_start(file, USUAL_TAIL, &start) && !find_start(file, LONGEST_TAIL, &start)) return false;
    if (read_from(file, start)) return true;
    if (file->origin == 0) return false;
    file->origin = 0; /* the writer itself put the bytes before the header, and counted them */
    return read_from(file, start);
}
