/* From an object's number to its value, and the cache of those that were parsed. */
#include "document/file.h"

enum {
    FIRST_VIEW = 512,          /* holds most objects */
    LONGEST_OBJECT = 64 << 20, /* without stream data; past this, a string or an array was left open */
    LOOK_AHEAD = 24,           /* room after a value for the "0 R" or "stream" that would change its meaning */
    LONGEST_CHAIN = 16,        /* of objects that are only references to others */
    CACHE_SIZE = 2 << 20,      /* small enough to stay in the processor's cache */
    CALLS_CACHED = 3,          /* times the most that a call has needed, or shared objects are parsed for each page */
};

/* Stands in the cache for an object that should exist and does not. */
static const pc_object LOST = {.type = PC_NULL};

/* Skips the line end after `stream`: CR LF or LF. Some writers put a lone CR, or blanks before it. */
static const uint8_t *start_of_stream_data(const uint8_t *at, const uint8_t *end) {
    const uint8_t *after = at;
    while (after < end && (*after == ' ' || *after == '\t')) after++;
    if (pc_starts_with(after, end, "\r\n")) return after + 2;
    return after < end && (*after == '\n' || *after == '\r') ? after + 1 : at;
}

static bool make_stream(pc_file *file, uint64_t data_offset, pc_definition *definition) {
    pc_stream *stream = pc_arena_take(&file->recent, sizeof *stream);
    if (!stream) return false;
    *stream = (pc_stream){definition->value, data_offset, definition->number, definition->generation};
    definition->value = (pc_object){PC_STREAM, 0, .stream = stream};
    return true;
}

bool pc_parse_value_at(pc_file *file, uint64_t offset, uint64_t limit, pc_definition *out) {
    limit = PC_MIN(PC_MIN(limit, file->source.size), offset + LONGEST_OBJECT);
    for (uint64_t wanted = FIRST_VIEW; offset < limit;) {
        pc_bytes view = pc_source_view(&file->source, offset, PC_MIN(wanted, limit - offset));
        view.size = (size_t)PC_MIN((uint64_t)view.size, limit - offset);
        pc_parser parser = {pc_lexer_on(view), &file->recent, &file->parser_stack, false};
        bool parsed = pc_parse_object(&parser, &out->value);
        pc_lexer_skip_space(&parser.lexer);
        const uint8_t *at = parser.lexer.at, *end = parser.lexer.end;
        /* Objects that are left open all run on to the end of the file, so long ones count as decoding. */
        size_t length = (size_t)(at - view.data);
        if (!(length > FIRST_VIEW ? pc_charge_decoded(file->budget, length) : pc_tick(file->budget, length))) break;
        if (end - at < LOOK_AHEAD && offset + view.size < limit) {
            wanted = (uint64_t)view.size * 4;
            continue;
        }
        out->damaged = parser.damaged;
        if (!parsed) out->value = (pc_object){.type = PC_NULL};
        if (!parsed) return pc_starts_with(at, end, "endobj");
        if (out->value.type != PC_DICT || !pc_starts_with(at, end, "stream")) return true;
        return make_stream(file, offset + (uint64_t)(start_of_stream_data(at + strlen("stream"), end) - view.data),
                           out);
    }
    return false;
}

bool pc_parse_definition_at(pc_file *file, uint64_t offset, uint32_t number, pc_definition *out) {
    pc_bytes view = pc_source_view(&file->source, offset, FIRST_VIEW);
    pc_lexer lexer = pc_lexer_on((pc_bytes){view.data, PC_MIN(view.size, (size_t)FIRST_VIEW)});
    uint64_t written, generation;
    pc_lexer_skip_space(&lexer);
    if (!pc_read_unsigned(&lexer, &written) || (number && written != number) || !pc_read_unsigned(&lexer, &generation))
        return false;
    pc_lexer_skip_space(&lexer);
    if (!pc_starts_with(lexer.at, lexer.end, "obj")) return false;
    *out = (pc_definition){.number = (uint32_t)written, .generation = (uint32_t)generation};
    return pc_parse_value_at(file, offset + (uint64_t)(lexer.at - view.data) + strlen("obj"), UINT64_MAX, out);
}

/* The object stream that holds object `number` at `location.index`, or null. */
static const pc_object_stream *container_of(pc_file *file, pc_location location, uint32_t number) {
    if (!location.offset) {
        pc_location container = pc_table_get(&file->listed, location.container);
        if (container.kind != PC_IN_FILE) return NULL;
        location.offset = container.offset;
    }
    const pc_object_stream *stream = pc_object_stream_at(file, location.offset, location.container);
    if (!stream || location.index >= stream->members.count) return NULL;
    const pc_member *member = &stream->members.items[location.index];
    return member->number == number && member->offset < stream->data.count ? stream : NULL;
}

pc_bytes pc_file_raw_object(pc_file *file, uint32_t number) {
    pc_location location = pc_table_get(&file->listed, number);
    if (location.kind == PC_IN_FILE) {
        pc_bytes view = pc_source_view(&file->source, location.offset, FIRST_VIEW);
        pc_lexer lexer = pc_lexer_on((pc_bytes){view.data, PC_MIN(view.size, (size_t)FIRST_VIEW)});
        uint64_t written;
        if (!pc_read_unsigned(&lexer, &written) || written != number) return (pc_bytes){0};
        const uint8_t *end = pc_find_text(lexer.at, (size_t)(lexer.end - lexer.at), "endobj");
        return (pc_bytes){lexer.at, end ? (size_t)(end - lexer.at) : 0};
    }
    const pc_object_stream *stream = location.kind == PC_IN_OBJECT_STREAM ? container_of(file, location, number) : NULL;
    if (!stream) return (pc_bytes){0};
    const pc_member *member = &stream->members.items[location.index];
    size_t end = (size_t)location.index + 1 < stream->members.count ? member[1].offset : stream->data.count;
    size_t size = PC_MIN(end, stream->data.count) - member->offset;
    return (pc_bytes){stream->data.items + member->offset, size <= FIRST_VIEW ? size : 0};
}

static bool parse_member(pc_file *file, pc_location location, uint32_t number, pc_definition *out) {
    const pc_object_stream *stream = container_of(file, location, number);
    if (!stream) return false;
    const pc_member *member = &stream->members.items[location.index];
    size_t end = PC_MIN(stream->data.count, (size_t)member->offset + LONGEST_OBJECT);
    pc_lexer lexer = {stream->data.items + member->offset, stream->data.items + end};
    pc_parser parser = {lexer, &file->recent, &file->parser_stack, false};
    bool parsed = pc_parse_object(&parser, &out->value);
    out->damaged = parser.damaged;
    return pc_tick(file->budget, (size_t)(parser.lexer.at - lexer.at)) && parsed;
}

static bool parse_located(pc_file *file, pc_location location, uint32_t number, pc_definition *out) {
    if (location.kind == PC_IN_OBJECT_STREAM) return parse_member(file, location, number, out);
    if (location.kind != PC_IN_FILE || !pc_parse_definition_at(file, location.offset, number, out)) return false;
    pc_decrypt_strings(file, number, out->generation, &out->value);
    return true;
}

/* Parses an object, and scans the file if the table misplaces it. Returns a result for the cache, which may be LOST; or
 * null if the object is rightly absent, or cannot be looked for just now. */
static const pc_object *load(pc_file *file, uint32_t number) {
    pc_location listed = pc_table_get(&file->listed, number);
    if (listed.kind == PC_FREED || number == 0) return NULL;
    pc_definition definition;
    if (!parse_located(file, listed, number, &definition)) {
        /* A scan loads object streams, so none starts from within one. */
        bool busy = file->object_streams.nesting || file->scan.barred;
        if (!busy && !pc_scan_file(file)) return NULL;
        pc_location found = pc_table_get(&file->scan.found, number);
        if (!parse_located(file, found, number, &definition)) {
            bool expected = listed.kind != PC_UNLISTED || found.kind != PC_UNLISTED || !file->listed.count;
            return expected && !busy && file->unlocked ? &LOST : NULL;
        }
        if (file->listed.count)
            pc_warn(file->budget, "xref_entry_wrong",
                    "the cross-reference table misplaces objects; they were found by scanning the file");
    }
    if (definition.damaged)
        pc_warn(file->budget, "object_damaged", "object %u has faulty syntax and was read as far as possible", number);
    return pc_arena_copy(&file->recent, &definition.value, sizeof definition.value);
}

/* Gets an object through the cache, and follows a bounded chain of references. */
static const pc_object *fetch(pc_file *file, uint32_t number) {
    for (int step = 0; step < LONGEST_CHAIN; step++) {
        const pc_object *object = pc_map_get(&file->cache, number);
        if (!object) {
            if (pc_stopped(file->budget) || !(object = load(file, number)) || pc_stopped(file->budget)) return NULL;
            if (!pc_map_put(file->budget, &file->cache, number, (void *)object)) return NULL;
        }
        if (object->type != PC_REF) return object;
        number = object->reference;
    }
    return &LOST;
}

const pc_object *pc_file_object(pc_file *file, uint32_t number) {
    const pc_object *object = fetch(file, number);
    if (object == &LOST) pc_warn_lost(file->budget, "object_lost", "object %u is missing or unreadable", number);
    return pc_type_of(object) == PC_NULL ? NULL : object;
}

const pc_object *pc_peek(pc_file *file, const pc_object *link) {
    return pc_type_of(link) == PC_REF ? fetch(file, link->reference) : link;
}

const pc_object *pc_peek_dict(pc_file *file, const pc_object *link) {
    return pc_dict_of(pc_peek(file, link));
}

/* Recurses no deeper than the parser did. */
bool pc_keep_object(pc_file *file, pc_object *object) {
    if (object->type == PC_STREAM) *object = object->stream->dict;
    if (object->type == PC_NAME || object->type == PC_STRING)
        return (object->bytes = pc_arena_copy(&file->lasting, object->bytes, (size_t)object->length + 1)) != NULL;
    if (object->type != PC_ARRAY && object->type != PC_DICT) return true;
    size_t count = (size_t)object->length * (object->type == PC_DICT ? 2 : 1);
    object->items = pc_arena_copy(&file->lasting, object->items, count * sizeof *object->items);
    if (!object->items) return false;
    for (size_t i = 0; i < count; i++)
        if (!pc_keep_object(file, &object->items[i])) return false;
    return true;
}

void pc_drop_objects(pc_file *file) {
    pc_map_free(file->budget, &file->cache);
    pc_arena_clear(&file->recent);
    file->recent_mark = 0;
}

void pc_trim_objects(pc_file *file) {
    file->largest_need = PC_MAX(file->largest_need, file->recent.size - file->recent_mark);
    file->recent_mark = file->recent.size;
    uint64_t allowed = CACHE_SIZE + CALLS_CACHED * (uint64_t)file->largest_need;
    if (file->recent.size > PC_MIN(allowed, file->budget->limits.max_memory / 4)) pc_drop_objects(file);
}

bool pc_read_numbers(pc_file *file, const pc_object *array, double *out, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!pc_is_number(pc_at(file, array, i))) return false;
    for (size_t i = 0; i < count; i++) out[i] = pc_number(pc_at(file, array, i), 0);
    return true;
}

bool pc_read_box(pc_file *file, const pc_object *array, pc_box *out) {
    double n[4];
    if (!pc_read_numbers(file, array, n, 4)) return false;
    *out = (pc_box){(float)PC_MIN(n[0], n[2]), (float)PC_MIN(n[1], n[3]), (float)PC_MAX(n[0], n[2]),
                    (float)PC_MAX(n[1], n[3])};
    return true;
}

bool pc_read_matrix(pc_file *file, const pc_object *array, pc_matrix *out) {
    double n[6];
    if (!pc_read_numbers(file, array, n, 6)) return false;
    *out = (pc_matrix){n[0], n[1], n[2], n[3], n[4], n[5]};
    return true;
}
