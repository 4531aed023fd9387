/* Object streams (ISO 32000-2, 7.5.7), and the cache of those that are decoded. The cross-reference table names the
 * very stream that holds an object, so `Extends` is never followed. */
#include "document/file.h"

enum {
    CACHE_SIZE = 16 << 20, /* holds all streams of a book of thousands of pages, so none is inflated twice */
    LARGEST_CACHED = 4,    /* streams that always fit, so that reading a few huge ones by turns does not thrash */
    DEEPEST_NESTING = 2,   /* a stream's own dictionary may lead into another, though the standard forbids it */
};

static size_t size_of(const pc_object_stream *stream) {
    return stream->data.capacity + stream->members.capacity * sizeof(pc_member);
}

static void release(pc_budget *budget, pc_object_stream *stream) {
    pc_vector_free(budget, &stream->data);
    pc_vector_free(budget, &stream->members);
    stream->loaded = false;
}

static void shrink_cache(pc_file *file, uint64_t allowed) {
    pc_object_streams *cache = &file->object_streams;
    for (; cache->oldest && (cache->size > allowed || !allowed); cache->oldest = cache->oldest->newer) {
        cache->size -= size_of(cache->oldest);
        release(file->budget, cache->oldest);
    }
}

void pc_drop_object_streams(pc_file *file) {
    shrink_cache(file, 0);
}

static void add_to_cache(pc_file *file, pc_object_stream *stream) {
    pc_object_streams *cache = &file->object_streams;
    cache->largest = PC_MAX(cache->largest, size_of(stream));
    uint64_t allowed = PC_MAX((uint64_t)CACHE_SIZE, LARGEST_CACHED * (uint64_t)cache->largest);
    shrink_cache(file, PC_MIN(allowed, file->budget->limits.max_memory / 4));
    *(cache->oldest ? &cache->newest->newer : &cache->oldest) = stream;
    cache->newest = stream;
    cache->size += size_of(stream);
}

static void decode(pc_file *file, const pc_object *object, pc_object_stream *stream) {
    pc_budget *budget = file->budget;
    int64_t count = pc_integer(pc_get(file, object, "N"), 0), first = pc_integer(pc_get(file, object, "First"), -1);
    pc_buffer *data = &stream->data;
    if (first < 0 || !pc_stream_read(file, object, data) || data->count == 0) return;
    uint8_t *fitted = pc_resize(budget, data->items, data->capacity, data->count);
    if (!fitted) return;
    *data = (pc_buffer){fitted, data->count, data->count};

    pc_lexer lexer = {data->items, data->items + PC_MIN((uint64_t)first, (uint64_t)data->count)};
    uint64_t number, offset;
    for (int64_t i = 0; i < PC_MIN(count, PC_LARGEST_INDEX); i++) {
        if (!pc_read_unsigned(&lexer, &number) || !pc_read_unsigned(&lexer, &offset)) break;
        pc_member member = {number > UINT32_MAX ? 0 : (uint32_t)number,
                            (uint32_t)PC_MIN((uint64_t)first + offset, (uint64_t)UINT32_MAX)};
        if (!pc_tick(budget, sizeof member) || !pc_vector_push(budget, &stream->members, member)) break;
    }
}

/* Finds or makes the cache's record for an offset. It outlives its data, because a map cannot forget a key. */
static pc_object_stream *record_at(pc_file *file, uint64_t offset) {
    pc_map *records = &file->object_streams.by_offset;
    pc_object_stream *record = pc_map_get(records, offset + 1);
    if (record) return record;
    record = pc_arena_zeroed(&file->lasting, sizeof *record);
    return record && pc_map_put(file->budget, records, offset + 1, record) ? record : NULL;
}

const pc_object_stream *pc_object_stream_at(pc_file *file, uint64_t offset, uint32_t number) {
    pc_object_streams *cache = &file->object_streams;
    pc_object_stream *record = record_at(file, offset);
    if (!record) return NULL;
    if (record->loaded) return record->number == number ? record : NULL;
    pc_definition definition;
    if (cache->nesting == DEEPEST_NESTING || !pc_parse_definition_at(file, offset, number, &definition)) return NULL;

    pc_object_stream stream = {.number = number, .loaded = true};
    cache->nesting++;
    decode(file, &definition.value, &stream);
    cache->nesting--;
    if (pc_stopped(file->budget) || record->loaded) { /* the latter if its dictionary led back into it */
        release(file->budget, &stream);
        return pc_stopped(file->budget) ? NULL : record;
    }
    *record = stream;
    add_to_cache(file, record);
    return record;
}
