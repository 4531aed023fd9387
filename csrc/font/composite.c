/* Type 0 fonts (ISO 32000-2, 9.7): codes to CIDs, and CIDs to advances and text. */
#include "font/binary.h"
#include "font/mapping.h"

enum {
    LAST_CID = 0xFFFF,
    LISTED_EACH = 1 << 30, /* on a range's value: each CID has an advance of its own */
    COLLECTION_SPACE = 1,  /* the CID of the space in each of Adobe's collections */
};

typedef PC_VECTOR(float) advance_list;

/* Reads W, which holds `cid [w ...]` and `first last w`; or W2, which has three numbers in place of each w. */
static void read_advances(pc_font *font, const pc_object *array, size_t stride, double unit) {
    pc_font_store *store = font->mapping->store;
    pc_file *file = store->file;
    pc_range_list ranges = {0};
    advance_list listed = {0};
    for (size_t at = 0; at + 1 < pc_array_length(array) && listed.count < LISTED_EACH;) {
        int64_t first = pc_integer(pc_at(file, array, at), -1);
        const pc_object *second = pc_at(file, array, at + 1);
        bool each = pc_type_of(second) == PC_ARRAY;
        size_t count = each ? PC_MIN(second->length / stride, LAST_CID + 1) : 1, start = each ? 0 : at + 2;
        at += each ? 2 : 2 + stride;
        /* Charged, since any number of entries and fonts may share one long array. */
        if (!pc_charge_decoded(store->budget, 8 * count + 8) || !pc_vector_reserve(store->budget, &listed, count))
            break;
        if (first < 0 || first > LAST_CID) continue;
        int64_t last = each ? first + (int64_t)count - 1 : PC_MIN(pc_integer(second, -1), LAST_CID);
        if (last < first) continue;
        uint32_t value = (uint32_t)listed.count | (each ? LISTED_EACH : 0);
        pc_vector_push(store->budget, &ranges,
                       (pc_code_range){(uint32_t)first, (uint32_t)last, (uint32_t)first, value});
        for (size_t i = 0; i < count; i++) {
            double width = pc_number(pc_at(file, each ? second : array, start + i * stride), 0);
            listed.items[listed.count++] = pc_plausible_advance(width * unit, 1);
        }
    }
    pc_cid_advances *advances = &font->mapping->composite.advances;
    advances->ranges = pc_ranges_finish(&store->arena, &ranges);
    advances->listed = pc_arena_copy(&store->arena, listed.items, listed.count * sizeof *listed.items);
    if (!advances->listed) advances->ranges.count = 0;
    pc_vector_free(store->budget, &listed);
}

static void load_advances(pc_font *font, const pc_object *descendant) {
    pc_file *file = font->mapping->store->file;
    double unit = font->vertical ? -PC_GLYPH_UNIT : PC_GLYPH_UNIT;
    const pc_object *fallback =
        font->vertical ? pc_at(file, pc_get(file, descendant, "DW2"), 1) : pc_get(file, descendant, "DW");
    font->mapping->composite.advances.fallback =
        pc_is_number(fallback) ? pc_plausible_advance(pc_number(fallback, 0) * unit, 1) : 1;
    read_advances(font, pc_get(file, descendant, font->vertical ? "W2" : "W"), font->vertical ? 3 : 1, unit);
}

static float advance_of(const pc_cid_advances *advances, uint32_t cid, float fallback) {
    const pc_code_range *range = pc_ranges_find(advances->ranges, cid);
    if (!range) return fallback;
    uint32_t offset = range->value & LISTED_EACH ? cid - range->origin : 0;
    return advances->listed[range->value % LISTED_EACH + offset];
}

float pc_listed_advance(const pc_font *font, uint32_t cid) {
    return advance_of(&font->mapping->composite.advances, cid, 0);
}

static const pc_collection *collection_of(pc_file *file, const pc_object *dict) {
    const pc_object *ordering = pc_get(file, pc_get(file, dict, "CIDSystemInfo"), "Ordering");
    if (pc_type_of(ordering) != PC_STRING && pc_type_of(ordering) != PC_NAME) return NULL;
    for (size_t i = 0; i < pc_collection_count; i++)
        if (strcmp(pc_collections[i].ordering, (const char *)ordering->bytes) == 0) return &pc_collections[i];
    return NULL;
}

static const pc_cmap *load_encoding(pc_font *font, const pc_object *source) {
    static const pc_object IDENTITY = {PC_NAME, sizeof "Identity-H" - 1, .bytes = (uint8_t *)"Identity-H"};
    pc_font_store *store = font->mapping->store;
    const pc_cmap *cmap = pc_store_cmap(store, source);
    if (cmap && (cmap->predefined || cmap->parent || cmap->ranges.count)) return cmap;
    pc_warn(store->budget, "font_cmap", "the CMap of font %s is unknown or empty; it is read as Identity-H",
            font->name);
    return pc_store_cmap(store, &IDENTITY);
}

static float space_width(const pc_font *font) {
    const pc_composite_mapping *composite = &font->mapping->composite;
    int64_t code = pc_cmap_code_of(font->mapping->to_unicode, ' ');
    if (code < 0 && !composite->collection) return 0;
    uint32_t cid = code < 0 ? COLLECTION_SPACE : pc_cmap_cid(composite->encoding, (uint32_t)code);
    float width = advance_of(&composite->advances, cid, code < 0 ? 0 : composite->advances.fallback);
    return width > 0 && width < 1 ? width : 0;
}

void pc_composite_load(pc_font *font, const pc_object *dict) {
    pc_font_store *store = font->mapping->store;
    pc_composite_mapping *composite = &font->mapping->composite;
    const pc_object *encoding = pc_get(store->file, dict, "Encoding"),
                    *descendant = pc_descendant_of(store->file, dict);
    font->known = pc_arena_zeroed(&store->arena, (PC_ONE_BYTE_PAGE + 1) * sizeof *font->known);
    if (!(composite->encoding = load_encoding(font, encoding))) return;
    composite->serial = ++store->font_count;
    composite->code_length = pc_cmap_fixed_length(composite->encoding);
    const pc_predefined_cmap *predefined = composite->encoding->predefined;
    if (predefined && predefined->collection) composite->collection = &pc_collections[predefined->collection - 1];
    if (!composite->collection && font->mapping->to_unicode)
        composite->collection = font->mapping->to_unicode->collection;
    if (!composite->collection) composite->collection = collection_of(store->file, descendant);
    if (!composite->collection) composite->collection = collection_of(store->file, encoding);
    font->vertical = composite->encoding->vertical;
    font->advance_known = descendant != dict;
    load_advances(font, descendant);
    font->space_width = space_width(font);
}

static uint32_t glyph_of_cid(const pc_composite_mapping *composite, uint32_t cid) {
    return composite->glyph_map ? pc_u16(*composite->glyph_map, 2 * (size_t)cid) : cid;
}

static uint32_t program_text(pc_font *font, uint32_t cid) {
    pc_font_mapping *mapping = font->mapping;
    if (!mapping->program) {
        pc_file *file = mapping->store->file;
        const pc_object *descendant = pc_descendant_of(file, pc_font_dict(font));
        mapping->composite.glyph_map = pc_store_glyph_map(mapping->store, pc_get(file, descendant, "CIDToGIDMap"));
    }
    return pc_program_glyph_text(pc_font_program(font), glyph_of_cid(&mapping->composite, cid));
}

static uint32_t collection_text(pc_font *font, uint32_t cid) {
    const pc_collection *collection = font->mapping->composite.collection;
    if (!collection || cid >= collection->count) return 0;
    return pc_text_of_spelling(&font->mapping->store->texts, pc_cid_spellings[collection->first + cid],
                               pc_cid_sequences);
}

static uint32_t text_without_to_unicode(pc_font *font, uint32_t code) {
    const pc_cmap *encoding = font->mapping->composite.encoding, *to_unicode = font->mapping->to_unicode;
    uint32_t cid = pc_cmap_cid(encoding, code);
    uint32_t text = pc_font_printable(font, pc_cmap_character(encoding, code));
    /* Hong Kong's characters were private before Unicode took them in; the collection knows their places now. */
    uint32_t collected = !text || pc_is_private(text) ? pc_font_printable(font, collection_text(font, cid)) : 0;
    if (collected) return collected;
    if (text) return text;
    /* A ToUnicode that names an Identity CMap claims that codes are characters. The program, if it speaks, knows
     * better. */
    bool identity = to_unicode && to_unicode->predefined && !to_unicode->predefined->collection;
    uint32_t claimed = identity && code <= PC_LAST_CHARACTER ? code : 0, found = program_text(font, cid);
    if (found != claimed) text = pc_font_recovered(font, found);
    if (!text) text = pc_font_guessed(font, pc_composite_guess(font, cid));
    return text ? text : pc_font_printable(font, claimed);
}

/* Where the glyph of a code is kept; zero until it is looked up. Null if the call stopped. */
static pc_font_glyph *cached_glyph(pc_font *font, uint32_t code, size_t length) {
    pc_font_store *store = font->mapping->store;
    pc_composite_mapping *composite = &font->mapping->composite;
    if (length <= 2) {
        pc_font_glyph **page = &font->known[length == 1 ? PC_ONE_BYTE_PAGE : code >> 8];
        if (!*page) *page = pc_arena_zeroed(&store->arena, 256 * sizeof **page);
        return *page ? *page + (code & 0xFF) : NULL;
    }
    uint64_t key = (uint64_t)composite->serial << 32 | code;
    pc_font_glyph *glyph = pc_map_get(&store->long_codes, key);
    if (!glyph && (glyph = pc_arena_zeroed(&store->arena, sizeof *glyph)))
        pc_map_put(store->budget, &store->long_codes, key, glyph);
    return glyph;
}

size_t pc_composite_next(pc_font *font, const uint8_t *at, const uint8_t *end, pc_font_glyph *glyph) {
    const pc_composite_mapping *composite = &font->mapping->composite;
    size_t length = composite->code_length ? composite->code_length : pc_cmap_code_length(composite->encoding, at, end);
    pc_bytes rest = {at, (size_t)(end - at)};
    *glyph = (pc_font_glyph){composite->advances.fallback, PC_TEXT_UNKNOWN};
    if (length > rest.size) return rest.size;
    uint32_t code = pc_big_endian(rest, 0, length);
    pc_font_glyph *cached = cached_glyph(font, code, length);
    if (!cached) return length;
    if (!cached->text) {
        cached->advance = advance_of(&composite->advances, pc_cmap_cid(composite->encoding, code), glyph->advance);
        cached->text = pc_font_decide(font, code, text_without_to_unicode);
        cached->text |= pc_figure_level(font, code, cached->text, cached->advance);
    }
    *glyph = *cached;
    return length;
}
