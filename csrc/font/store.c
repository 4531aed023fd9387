#include "font/store.h"

enum {
    LONGEST_CMAP_CHAIN = 8, /* real chains of UseCMap have one or two links; this ends those that are cycles */
    FIRST_READ = 2048,      /* the clear text of most Type 1 subsets */
};

size_t pc_store_size(const pc_font_store *store) {
    size_t slots = store->fonts.capacity + store->long_codes.capacity;
    return store->arena.size + store->texts.pool.capacity * sizeof(uint32_t) + slots * sizeof(pc_map_slot);
}

void pc_store_clear(pc_font_store *store) {
    pc_map *maps[] = {&store->fonts,      &store->cmaps,    &store->programs,
                      &store->glyph_maps, &store->outlines, &store->long_codes};
    for (size_t i = 0; i < PC_COUNT(maps); i++) pc_map_free(store->budget, maps[i]);
    pc_vector_free(store->budget, &store->texts.pool);
    pc_arena_clear(&store->arena);
    store->font_count = 0;
}

/* At least the first `wanted` bytes, if there are that many; valid until the next read. */
static pc_bytes read_stream(pc_font_store *store, const pc_object *stream, size_t wanted) {
    pc_buffer *buffer = store->scratch;
    buffer->count = 0;
    if (wanted == SIZE_MAX)
        pc_stream_read(store->file, stream, buffer);
    else
        pc_stream_read_start(store->file, stream, wanted, buffer);
    return (pc_bytes){buffer->items, buffer->count};
}

static uint64_t key_of(const pc_object *stream) {
    return (uint64_t)stream->stream->number + 1;
}

static const pc_cmap *named_cmap(pc_font_store *store, pc_bytes name) {
    pc_cmap cmap = {.predefined = pc_cmap_named(name), .collection = pc_collection_mapped_by(name)};
    if (!cmap.predefined && !cmap.collection) return NULL;
    cmap.vertical = cmap.predefined && cmap.predefined->vertical;
    return pc_arena_copy(&store->arena, &cmap, sizeof cmap);
}

static const pc_cmap *load_cmap(pc_font_store *store, const pc_object *source, int depth) {
    if (pc_type_of(source) != PC_STREAM) return named_cmap(store, pc_name_bytes(source));
    pc_cmap *cmap = pc_map_get(&store->cmaps, key_of(source));
    if (cmap || depth == LONGEST_CMAP_CHAIN || !(cmap = pc_arena_take(&store->arena, sizeof *cmap))) return cmap;
    pc_file *file = store->file;
    const pc_cmap *parent = load_cmap(store, pc_get(file, source, "UseCMap"), depth + 1);
    pc_cmap_parse(&store->arena, &store->texts, read_stream(store, source, SIZE_MAX), cmap);
    cmap->vertical = pc_integer(pc_get(file, source, "WMode"), cmap->vertical) == 1;
    if (parent) {
        size_t links = 1;
        for (const pc_cmap *link = parent; link; link = link->parent) links++;
        if (links <= LONGEST_CMAP_CHAIN) cmap->parent = parent;
        if (parent->predefined) cmap->predefined = parent->predefined;
        if (parent->collection) cmap->collection = parent->collection;
    }
    /* Some producers embed a predefined CMap as its name and no more. */
    if (!cmap->ranges.count && !cmap->predefined && !cmap->collection) {
        pc_bytes name = pc_name_bytes(pc_get(file, source, "CMapName"));
        cmap->predefined = pc_cmap_named(name);
        cmap->collection = pc_collection_mapped_by(name);
    }
    pc_map_put(store->budget, &store->cmaps, key_of(source), cmap);
    return cmap;
}

const pc_cmap *pc_store_cmap(pc_font_store *store, const pc_object *source) {
    return pc_type_of(source) == PC_NULL ? NULL : load_cmap(store, source, 0);
}

const pc_object *pc_program_stream(pc_file *file, const pc_object *descriptor) {
    static const char KEYS[][sizeof "FontFile2"] = {"FontFile", "FontFile2", "FontFile3"};
    for (size_t i = 0; i < PC_COUNT(KEYS); i++) {
        const pc_object *stream = pc_get(file, descriptor, KEYS[i]);
        if (pc_type_of(stream) == PC_STREAM) return stream;
    }
    return NULL;
}

static void read_program(pc_font_store *store, const pc_object *stream, bool dingbats, pc_program *program) {
    pc_program_reader reader = {&store->arena, &store->texts, dingbats};
    /* Only a Type 1 font has Length2, and only its clear text, of Length1 bytes, is of use. */
    size_t wanted = SIZE_MAX;
    if (pc_dict_find(stream, "Length2")) {
        int64_t clear_text = pc_integer(pc_get(store->file, stream, "Length1"), 0);
        wanted = clear_text > 0 && clear_text < INT32_MAX ? (size_t)clear_text : FIRST_READ;
    }
    pc_bytes data = read_stream(store, stream, wanted);
    if (pc_program_format_of(data) == PC_PROGRAM_TYPE1 && pc_type1_parse(&reader, data, program)) return;
    if (data.size >= wanted) data = read_stream(store, stream, SIZE_MAX);
    switch (pc_program_format_of(data)) {
    case PC_PROGRAM_TYPE1: pc_type1_parse(&reader, data, program); break;
    case PC_PROGRAM_CFF: pc_cff_parse(&reader, data, program); break;
    case PC_PROGRAM_SFNT: pc_sfnt_parse(&reader, data, program); break;
    }
}

const pc_program *pc_store_program(pc_font_store *store, const pc_object *stream, bool dingbats) {
    static const pc_program SILENT;
    if (!stream) return &SILENT;
    pc_program *program = pc_map_get(&store->programs, key_of(stream));
    if (program) return program;
    if (!(program = pc_arena_zeroed(&store->arena, sizeof *program))) return &SILENT;
    read_program(store, stream, dingbats, program);
    pc_map_put(store->budget, &store->programs, key_of(stream), program);
    return program;
}

const pc_bytes *pc_store_glyph_map(pc_font_store *store, const pc_object *stream) {
    enum { LONGEST_MAP = 2 << 16 };
    if (pc_type_of(stream) != PC_STREAM) return NULL;
    pc_bytes *map = pc_map_get(&store->glyph_maps, key_of(stream));
    if (map || !(map = pc_arena_take(&store->arena, sizeof *map))) return map;
    *map = read_stream(store, stream, LONGEST_MAP);
    map->size = PC_MIN(map->size, LONGEST_MAP);
    if (!(map->data = pc_arena_copy(&store->arena, map->data, map->size))) return NULL;
    pc_map_put(store->budget, &store->glyph_maps, key_of(stream), map);
    return map;
}
