/* Hands objects to Python, in the form that pdfcore.h describes. */
#include "api/engine.h"
#include "base/map.h"

enum {
    BATCH_BYTES = 64 << 10, /* hundreds of objects: enough to make a call's own cost vanish */
    LONGEST_FOLLOWED_KEY = 29
};

typedef struct {
    pc_budget *budget;
    pc_buffer *out;
    const char *follow;
    PC_VECTOR(uint32_t) pending; /* object numbers that followed keys lead to */
    pc_map written;
} writer;

static void put(writer *to, const void *data, size_t size) {
    pc_buffer_append(to->budget, to->out, data, size);
}

static void put_tag(writer *to, pc_tag tag) {
    pc_vector_push(to->budget, to->out, (uint8_t)tag);
}

static void put_counted(writer *to, pc_tag tag, uint32_t count) {
    put_tag(to, tag);
    put(to, &count, sizeof count);
}

static bool is_followed(const writer *to, const pc_object *key) {
    char spaced[LONGEST_FOLLOWED_KEY + 3] = " ";
    if (key->length > LONGEST_FOLLOWED_KEY) return false;
    memcpy(spaced + 1, key->bytes, key->length);
    spaced[key->length + 1] = ' ';
    return strstr(to->follow, spaced) != NULL;
}

/* Recurses no deeper than the parser did. */
static void put_value(writer *to, const pc_object *value, bool followed) {
    if (!pc_tick(to->budget, sizeof *value)) return;
    switch (pc_type_of(value)) {
    case PC_NULL: put_tag(to, PC_TAG_NULL); break;
    case PC_BOOL: put_tag(to, value->boolean ? PC_TAG_TRUE : PC_TAG_FALSE); break;
    case PC_INT:
        put_tag(to, PC_TAG_INTEGER);
        put(to, &value->integer, sizeof value->integer);
        break;
    case PC_REAL:
        put_tag(to, PC_TAG_REAL);
        put(to, &value->real, sizeof value->real);
        break;
    case PC_NAME:
    case PC_STRING:
        put_counted(to, value->type == PC_NAME ? PC_TAG_NAME : PC_TAG_STRING, value->length);
        put(to, value->bytes, value->length);
        break;
    case PC_ARRAY:
        put_counted(to, PC_TAG_ARRAY, value->length);
        for (uint32_t i = 0; i < value->length; i++) put_value(to, &value->items[i], followed);
        break;
    case PC_DICT:
        put_counted(to, PC_TAG_DICT, value->length);
        for (const pc_entry *entry = value->entries; entry < value->entries + value->length; entry++) {
            bool refers = entry->value.type == PC_REF || entry->value.type == PC_ARRAY;
            put_value(to, &entry->key, false);
            put_value(to, &entry->value, refers && is_followed(to, &entry->key));
        }
        break;
    case PC_REF:
        put_counted(to, PC_TAG_REFERENCE, value->reference);
        if (followed && value->reference) pc_vector_push(to->budget, &to->pending, value->reference);
        break;
    case PC_STREAM:
        put_counted(to, PC_TAG_STREAM, value->stream->number);
        put_value(to, &value->stream->dict, false);
        break;
    }
}

static void put_object(writer *to, uint32_t number, const pc_object *object) {
    size_t first = to->pending.count;
    put(to, &number, sizeof number);
    put_value(to, object, true);
    /* The first that it leads to must come off the stack first, since readers walk depth first. */
    for (size_t last = to->pending.count; first + 1 < last; first++, last--) {
        uint32_t swapped = to->pending.items[first];
        to->pending.items[first] = to->pending.items[last - 1];
        to->pending.items[last - 1] = swapped;
    }
}

static const pc_object *find_start(pc_file *file, pc_graph_start start, uint32_t which) {
    pc_page_source page;
    switch (start) {
    case PC_START_PAGE: return pc_file_page(file, which, &page) ? page.dict : NULL;
    case PC_START_CATALOG: return pc_file_catalog(file);
    case PC_START_TRAILER: return pc_file_trailer(file);
    default: return pc_file_object(file, which);
    }
}

static pc_status finish(pc_document *doc, pc_bytes *result) {
    *result = (pc_bytes){doc->output.items, doc->output.count};
    return doc->budget.status;
}

pc_status pc_graph_read(pc_document *doc, double seconds, pc_graph_start start, uint32_t which, const char *follow,
                        pc_bytes *objects) {
    if (!pc_engine_begin(doc, seconds)) return doc->budget.status;
    writer to = {.budget = &doc->budget, .out = &doc->output, .follow = follow};
    put_object(&to, 0, find_start(doc->file, start, which));
    while (*follow && to.pending.count && to.out->count < BATCH_BYTES && pc_tick(to.budget, 1)) {
        uint32_t number = to.pending.items[--to.pending.count];
        if (!pc_map_get(&to.written, number) && pc_map_put(to.budget, &to.written, number, &to))
            put_object(&to, number, pc_file_object(doc->file, number));
    }
    pc_vector_free(to.budget, &to.pending);
    pc_map_free(to.budget, &to.written);
    return finish(doc, objects);
}

pc_status pc_graph_read_stream(pc_document *doc, double seconds, uint32_t number, pc_bytes *data) {
    if (pc_engine_begin(doc, seconds) && !pc_stream_read(doc->file, pc_file_object(doc->file, number), &doc->output))
        pc_fail(&doc->budget, PC_ERROR_FORMAT, "the stream in object %u cannot be decoded", number);
    return finish(doc, data);
}

pc_status pc_graph_page_numbers(pc_document *doc, double seconds, uint32_t count, pc_bytes *numbers) {
    if (!pc_engine_begin(doc, seconds)) return doc->budget.status;
    for (uint32_t i = 0; i < count && pc_tick(&doc->budget, sizeof i); i++) {
        uint32_t number = pc_file_page_object(doc->file, i);
        pc_buffer_append(&doc->budget, &doc->output, &number, sizeof number);
    }
    return finish(doc, numbers);
}
