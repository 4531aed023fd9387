/* Finds the objects and trailers of a file without its cross-reference table. The last definition of a number wins.
 * Each value is parsed no further than the next landmark, which keeps the work linear in the size of the file. */
#include "document/file.h"

enum {
    LONGEST_HEADER = 48,     /* "12 0 obj", with leading zeros and loose white space */
    LONGEST_DICT = 64 << 10, /* that is looked into; those of streams and trailers are far shorter */
};
enum { ROOT, ENCRYPT, ID, INFO };
static const char TRAILER_KEYS[PC_TRAILER_KEYS][8] = {"Root", "Encrypt", "ID", "Info"};

/* The header of an object. */
typedef struct {
    uint64_t start, end; /* both the limit of the search, if there is none */
    uint32_t number;
    bool doubtful; /* it stands amid other text, perhaps of a string that speaks of objects */
} header;

/* Moves `*at` back over white space and then digits; false if there are no digits. */
static bool back_over_integer(const uint8_t *first, const uint8_t **at) {
    while (*at > first && pc_is_space((*at)[-1])) --*at;
    const uint8_t *after = *at;
    while (*at > first && pc_is_digit((*at)[-1])) --*at;
    return *at < after;
}

/* Whether `at` starts a line, or follows the end of an object. */
static bool is_usual_place(const uint8_t *first, const uint8_t *at) {
    while (at > first && (at[-1] == ' ' || at[-1] == '\t')) at--;
    if (at == first || pc_is_space(at[-1])) return true;
    return (size_t)(at - first) >= strlen("endobj") && pc_starts_with(at - strlen("endobj"), at, "endobj");
}

static header find_header(pc_source *source, uint64_t from, uint64_t limit) {
    for (uint64_t keyword = from; (keyword = pc_source_find(source, keyword, limit, "obj")) < limit; keyword++) {
        size_t before = (size_t)PC_MIN(keyword - from, (uint64_t)LONGEST_HEADER);
        pc_bytes view = pc_source_view(source, keyword - before, before);
        if (view.size < before) break;
        pc_lexer lexer = {view.data + before, view.data + before};
        if (!back_over_integer(view.data, &lexer.at) || !back_over_integer(view.data, &lexer.at)) continue;
        uint64_t start = keyword - (uint64_t)(lexer.end - lexer.at), number;
        bool doubtful = !is_usual_place(view.data, lexer.at);
        if (pc_read_unsigned(&lexer, &number) && number > 0 && number <= UINT32_MAX)
            return (header){start, keyword + strlen("obj"), (uint32_t)number, doubtful};
    }
    return (header){limit, limit, 0, false};
}

static void note_trailer(pc_file *file, const pc_object *dict) {
    for (size_t i = 0; i < PC_TRAILER_KEYS; i++) {
        const pc_object *value = pc_dict_find(dict, TRAILER_KEYS[i]);
        if (pc_type_of(value) == PC_NULL) continue;
        pc_object kept = *value;
        if (pc_keep_object(file, &kept)) file->scan.trailer[i].value = kept;
    }
    if (pc_dict_of(dict)) file->scan.cut_off = false;
}

/* Reads the trailers that lie between two objects. */
static void find_trailers(pc_file *file, uint64_t from, uint64_t limit) {
    for (uint64_t at = pc_source_find(&file->source, from, limit, "trailer"), next; at < limit; at = next) {
        at += strlen("trailer");
        next = pc_source_find(&file->source, at, limit, "trailer");
        pc_definition trailer = {0};
        if (pc_parse_value_at(file, at, PC_MIN(next, at + LONGEST_DICT), &trailer)) note_trailer(file, &trailer.value);
    }
}

/* Returns where a stream's data ends. The scan skips it, as it may hold what looks like objects: an attached PDF
 * does. */
static uint64_t skip_stream_data(pc_file *file, const pc_stream *stream) {
    pc_source *source = &file->source;
    int64_t length = pc_integer(pc_dict_find(&stream->dict, "Length"), -1);
    if (pc_stream_length_fits(file, stream->offset, length)) return stream->offset + (uint64_t)length;
    uint64_t at = stream->offset;
    if (pc_source_find(source, at, at + 1, "%PDF-") == at) do
            at = pc_source_find(source, at, source->size, "%%EOF") + strlen("%%EOF");
        while (at < source->size && !pc_stream_length_fits(file, at, 0));
    return pc_find_stream_end(file, PC_MIN(at, source->size));
}

static void note_role(pc_file *file, uint32_t number, const pc_object *value) {
    const pc_object *type = pc_dict_find(value, "Type");
    if (pc_is_name(type, "XRef")) note_trailer(file, value);
    if (pc_is_name(type, "ObjStm")) pc_vector_push(file->budget, &file->scan.object_streams, number);
    /* Without this, a file that lost its trailer would be read as if it were plain. */
    if (value->type == PC_DICT && pc_dict_find(value, "Filter") && pc_dict_find(value, "O") && pc_dict_find(value, "U"))
        file->scan.trailer[ENCRYPT].value = (pc_object){PC_REF, 0, .reference = number};
}

/* Records one object, and returns the header of the next. */
static header scan_object(pc_file *file, header current) {
    pc_source *source = &file->source;
    pc_scan *scan = &file->scan;
    header next = find_header(source, current.end, PC_MIN(source->size, current.end + LONGEST_DICT));
    pc_definition definition = {.number = current.number};
    /* An array may be long, and says nothing about the file; so the value is only looked at if it is a dictionary. */
    uint64_t near = PC_MIN(next.start, current.end + LONGEST_HEADER), rest = current.end;
    if (pc_source_find(source, current.end, near, "<<") < near)
        pc_parse_value_at(file, current.end, next.start, &definition);
    pc_clear_depth_error(file->budget);
    if (definition.value.type == PC_STREAM) rest = skip_stream_data(file, definition.value.stream);
    if (!next.number || next.start < rest) next = find_header(source, rest, source->size);

    scan->cut_off = true;
    note_role(file, current.number, &definition.value);
    find_trailers(file, rest, next.start);
    bool cut = !next.number && scan->cut_off && pc_source_find(source, rest, source->size, "endobj") == source->size;
    scan->cut_in_an_object = cut;
    pc_location *slot = pc_table_slot(&scan->found, current.number);
    /* Half a definition, or a doubtful one, is worth less than an older one. */
    bool sound = !cut && (!current.doubtful || definition.value.type != PC_NULL);
    if (slot && (sound || slot->kind == PC_UNLISTED)) *slot = (pc_location){current.start, .kind = PC_IN_FILE};
    return next;
}

static void scan_objects(pc_file *file) {
    pc_scan *scan = &file->scan;
    pc_table_clear(&scan->found);
    scan->object_streams.count = 0;
    for (size_t i = 0; i < PC_TRAILER_KEYS; i++)
        scan->trailer[i] =
            (pc_entry){.key = {PC_NAME, (uint32_t)strlen(TRAILER_KEYS[i]), .bytes = (uint8_t *)TRAILER_KEYS[i]}};
    /* The caller may be using objects, so those that are parsed here go to an arena of their own. */
    pc_arena in_use = file->recent;
    file->recent = (pc_arena){.budget = file->budget};
    header next = find_header(&file->source, 0, file->source.size);
    find_trailers(file, 0, next.start);
    while (next.number && !pc_stopped(file->budget)) {
        next = scan_object(file, next);
        if (file->recent.size > LONGEST_DICT) pc_arena_clear(&file->recent);
    }
    pc_arena_clear(&file->recent);
    file->recent = in_use;
}

static void scan_object_stream(pc_file *file, uint32_t number) {
    pc_location container = pc_table_get(&file->scan.found, number);
    const pc_object_stream *stream =
        container.kind == PC_IN_FILE ? pc_object_stream_at(file, container.offset, number) : NULL;
    for (uint32_t i = 0; stream && i < stream->members.count && pc_tick(file->budget, sizeof(pc_location)); i++) {
        uint32_t member = stream->members.items[i].number;
        if (member == number || stream->members.items[i].offset >= stream->data.count) continue;
        pc_location *slot = pc_table_slot(&file->scan.found, member);
        if (slot && slot->offset <= container.offset)
            *slot = (pc_location){container.offset, number, i & PC_LARGEST_INDEX, PC_IN_OBJECT_STREAM};
    }
}

bool pc_scan_file(pc_file *file) {
    pc_scan *scan = &file->scan;
    int64_t work_left = pc_lift_work_bound(file->budget); /* the page that sets off the scan is not to blame */
    scan->barred = true;
    if (scan->progress == PC_NOT_SCANNED && !pc_stopped(file->budget)) {
        scan_objects(file);
        if (pc_stopped(file->budget))
            pc_table_clear(&scan->found);
        else
            scan->progress = PC_SCANNED_FILE;
    }
    if (scan->progress == PC_SCANNED_FILE && file->unlocked) {
        pc_drop_object_streams(file); /* one may have been decoded without an object that is found now */
        for (size_t i = 0; i < scan->object_streams.count && !pc_stopped(file->budget); i++)
            scan_object_stream(file, scan->object_streams.items[i]);
        if (!pc_stopped(file->budget)) scan->progress = PC_SCANNED_OBJECT_STREAMS;
    }
    scan->barred = false;
    file->budget->work_left = work_left;
    return !pc_stopped(file->budget);
}
