/* The cache of fonts, and the entry points of font.h. */
#include "font/mapping.h"

enum {
    MOST_CACHED = 8 << 20,    /* bytes; a thousand simple fonts, or a dozen CJK fonts in heavy use */
    SHARE_OF_MEMORY = 4,      /* nor more than this fraction of the document's limit */
    MOST_SCRATCH = 256 << 10, /* a larger buffer served one big font program */
    STAND_IN_KEY = 1,         /* keys of references are odd too, but larger; addresses are even */
};

struct pc_fonts {
    pc_font_store lasting; /* fonts that are objects of their own */
    pc_font_store passing; /* direct dictionaries, which have no name to be found by in a later call */
    pc_buffer scratch;
    bool spoiled; /* a call stopped while something was being built */
};

static pc_font_store new_store(pc_file *file, pc_buffer *scratch) {
    pc_budget *budget = pc_file_budget(file);
    return (pc_font_store){file, budget, scratch, .arena.budget = budget, .texts.budget = budget};
}

pc_fonts *pc_fonts_new(pc_file *file) {
    pc_fonts *fonts = pc_allocate(pc_file_budget(file), sizeof *fonts);
    if (fonts)
        *fonts = (pc_fonts){.lasting = new_store(file, &fonts->scratch), .passing = new_store(file, &fonts->scratch)};
    return fonts;
}

void pc_fonts_free(pc_fonts *fonts) {
    if (!fonts) return;
    pc_budget *budget = fonts->lasting.budget;
    pc_store_clear(&fonts->lasting);
    pc_store_clear(&fonts->passing);
    pc_vector_free(budget, &fonts->scratch);
    pc_release(budget, fonts, sizeof *fonts);
}

void pc_fonts_begin(pc_fonts *fonts) {
    pc_budget *budget = fonts->lasting.budget;
    uint64_t most = PC_MIN((uint64_t)MOST_CACHED, budget->limits.max_memory / SHARE_OF_MEMORY);
    if (fonts->spoiled || pc_store_size(&fonts->lasting) > most) pc_store_clear(&fonts->lasting);
    if (fonts->passing.arena.size) pc_store_clear(&fonts->passing);
    if (fonts->scratch.capacity > MOST_SCRATCH) pc_vector_free(budget, &fonts->scratch);
    fonts->spoiled = false;
}

/* Called after each step that builds something. If the call stopped, marks the cache to be dropped. */
static bool check_stopped(pc_fonts *fonts) {
    bool stopped = pc_stopped(fonts->lasting.budget);
    fonts->spoiled |= stopped;
    return stopped;
}

static pc_font *load_font(pc_font_store *store, const pc_object *entry) {
    pc_font *font = pc_arena_zeroed(&store->arena, sizeof *font);
    pc_font_mapping *mapping = pc_arena_zeroed(&store->arena, sizeof *mapping);
    if (!font || !mapping || !pc_tick(store->budget, 256 * sizeof(pc_font_glyph))) return NULL;
    font->mapping = mapping;
    mapping->store = store;
    if (entry) mapping->entry = *entry;
    pc_file *file = store->file;
    const pc_object *dict = pc_font_dict(font);
    if (!pc_dict_of(dict)) pc_warn(store->budget, "font_missing", "a font is missing; its text is read as WinAnsi");
    mapping->to_unicode = pc_store_cmap(store, pc_get(file, dict, "ToUnicode"));
    pc_style_load(font, dict);
    if (pc_is_name(pc_get(file, dict, "Subtype"), "Type0") || pc_descendant_of(file, dict) != dict)
        pc_composite_load(font, dict);
    else
        pc_simple_load(font, dict);
    return font;
}

pc_font *pc_fonts_get(pc_fonts *fonts, const pc_object *entry) {
    bool direct = pc_type_of(entry) == PC_DICT;
    pc_font_store *store = direct ? &fonts->passing : &fonts->lasting;
    if (!direct && !pc_reference(entry)) entry = NULL;
    uint64_t key = !entry || (direct && !entry->length) ? STAND_IN_KEY
                   : direct                             ? (uintptr_t)entry->entries
                                                        : 2 * (uint64_t)entry->reference + 1;
    pc_font *font = pc_map_get(&store->fonts, key);
    if (font) return font;
    font = load_font(store, entry);
    if (!pc_stopped(store->budget)) pc_map_put(store->budget, &store->fonts, key, font);
    return check_stopped(fonts) ? NULL : font;
}

uint32_t pc_font_look_up(pc_fonts *fonts, pc_font *font, uint8_t code) {
    uint32_t text = pc_simple_text(font, code);
    font->simple[code].text = text | pc_figure_level(font, code, text, font->simple[code].advance);
    check_stopped(fonts);
    return font->simple[code].text;
}

static PC_NOINLINE size_t next_slowly(pc_fonts *fonts, pc_font *font, const uint8_t *at, const uint8_t *end,
                                      pc_font_glyph *glyph) {
    size_t length = (font->simple ? pc_gbk_next : pc_composite_next)(font, at, end, glyph);
    check_stopped(fonts);
    return length;
}

/* Bytes that were a code before are that code again, so a hit needs no look at the codespace. */
size_t pc_font_next(pc_fonts *fonts, pc_font *font, const uint8_t *at, const uint8_t *end, pc_font_glyph *glyph) {
    if (PC_UNLIKELY(font->simple)) return next_slowly(fonts, font, at, end, glyph);
    pc_font_glyph *const *pages = font->known;
    const pc_font_glyph *page = pages[at[0]];
    if (PC_LIKELY(page && end - at >= 2 && page[at[1]].text)) return *glyph = page[at[1]], 2;
    page = pages[PC_ONE_BYTE_PAGE];
    if (page && page[at[0]].text) return *glyph = page[at[0]], 1;
    return next_slowly(fonts, font, at, end, glyph);
}

const uint32_t *pc_font_text(const pc_font *font, uint32_t text, size_t *count) {
    const uint32_t *sequence = font->mapping->store->texts.pool.items + (text & PC_TEXT_VALUE);
    *count = sequence[0];
    return sequence + 1;
}
