#include "font/cmap.h"

enum { USUAL_CODE_LENGTH = 2, LAST_CID = 0xFFFF, SEARCHED_RANGES = 512 };

const pc_predefined_cmap *pc_cmap_named(pc_bytes name) {
    char padded[sizeof pc_predefined_cmaps->name] = {0};
    if (name.size >= sizeof padded) return NULL;
    memcpy(padded, name.data, name.size);
    for (size_t low = 0, high = pc_predefined_cmap_count; low < high;) {
        size_t middle = (low + high) / 2;
        int order = strcmp(pc_predefined_cmaps[middle].name, padded);
        if (order == 0) return &pc_predefined_cmaps[middle];
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

const pc_collection *pc_collection_mapped_by(pc_bytes name) {
    static const char PREFIX[] = "Adobe-", SUFFIX[] = "-UCS2";
    size_t before = strlen(PREFIX), after = strlen(SUFFIX);
    for (size_t i = 0; i < pc_collection_count; i++) {
        size_t length = strlen(pc_collections[i].ordering);
        if (name.size == before + length + after && memcmp(name.data, PREFIX, before) == 0 &&
            memcmp(name.data + before, pc_collections[i].ordering, length) == 0 &&
            memcmp(name.data + before + length, SUFFIX, after) == 0)
            return &pc_collections[i];
    }
    return NULL;
}

/* Returns the codespace ranges. A CMap without any takes those of the one that it builds on. */
static const pc_codespace *codespaces_of(const pc_cmap *cmap, size_t *count) {
    while (!cmap->codespace_count && cmap->parent) cmap = cmap->parent;
    bool own = cmap->codespace_count || !cmap->predefined;
    *count = own ? cmap->codespace_count : cmap->predefined->codespace_count;
    return own ? cmap->codespaces : pc_predefined_codespaces + cmap->predefined->first_codespace;
}

size_t pc_cmap_fixed_length(const pc_cmap *cmap) {
    size_t count;
    const pc_codespace *spaces = codespaces_of(cmap, &count);
    if (!count) return cmap->first_code_length ? cmap->first_code_length : USUAL_CODE_LENGTH;
    for (size_t i = 1; i < count; i++)
        if (spaces[i].length != spaces[0].length) return 0;
    return spaces[0].length;
}

static size_t bytes_that_fit(const pc_codespace *space, const uint8_t *at, const uint8_t *end) {
    size_t fitting = 0;
    for (; fitting < space->length && at + fitting < end; fitting++) {
        size_t shift = 8 * (space->length - 1 - fitting);
        if (at[fitting] < (uint8_t)(space->low >> shift) || at[fitting] > (uint8_t)(space->high >> shift)) break;
    }
    return fitting;
}

/* An invalid code has the length of the range that it fits longest, or of the shortest (ISO 32000-2, 9.7.6.3). */
size_t pc_cmap_code_length(const pc_cmap *cmap, const uint8_t *at, const uint8_t *end) {
    size_t count, best_fit = 0, length = SIZE_MAX;
    const pc_codespace *spaces = codespaces_of(cmap, &count);
    if (!count) return pc_cmap_fixed_length(cmap);
    for (size_t i = 0; i < count; i++) {
        size_t fit = bytes_that_fit(&spaces[i], at, end);
        if (fit == spaces[i].length) fit = SIZE_MAX; /* of several ranges that fit wholly, the shortest counts */
        if (fit > best_fit || (fit == best_fit && spaces[i].length < length)) best_fit = fit, length = spaces[i].length;
    }
    return length;
}

static uint32_t character_of_code(pc_code_form form, uint32_t code) {
    const uint8_t bytes[4] = {(uint8_t)(code >> 24), (uint8_t)(code >> 16), (uint8_t)(code >> 8), (uint8_t)code};
    const uint8_t *at = bytes, *end = bytes + sizeof bytes;
    switch (form) {
    case PC_CODES_UTF8:
        while (at < end - 1 && !*at) at++;
        return pc_read_utf8(&at, end);
    case PC_CODES_UTF16: return code > 0xFFFF ? pc_read_utf16(&at, end) : code;
    case PC_CODES_UTF32: return code <= PC_LAST_CHARACTER ? code : 0;
    default: return 0;
    }
}

static uint32_t predefined_cid(const pc_predefined_cmap *cmap, uint32_t code) {
    if (cmap->form != PC_CODES_LEGACY) code = character_of_code(cmap->form, code);
    for (;; cmap = &pc_predefined_cmaps[cmap->base - 1]) {
        size_t index = cmap->first_range;
        for (size_t count = cmap->range_count; count > 1; count -= count / 2)
            index += pc_cid_range_starts[index + count / 2] <= code ? count / 2 : 0;
        uint32_t start = pc_cid_range_starts[index], value = pc_cid_range_values[index], cid = value & LAST_CID;
        if (cmap->range_count && code >= start && code - start <= value >> 16) return cid ? cid + (code - start) : 0;
        if (!cmap->base) return 0;
    }
}

static const pc_code_range *find_range(const pc_cmap *cmap, uint32_t code) {
    const pc_code_range *range = NULL;
    for (; cmap && !range; cmap = cmap->parent) range = pc_ranges_find(cmap->ranges, code);
    return range;
}

uint32_t pc_cmap_cid(const pc_cmap *cmap, uint32_t code) {
    const pc_code_range *range = find_range(cmap, code);
    if (!range) return cmap->predefined ? predefined_cid(cmap->predefined, code) : 0;
    uint64_t cid = (uint64_t)range->value + (code - range->origin);
    return cid <= LAST_CID ? (uint32_t)cid : 0;
}

uint32_t pc_cmap_character(const pc_cmap *cmap, uint32_t code) {
    return cmap->predefined && !find_range(cmap, code) ? character_of_code(cmap->predefined->form, code) : 0;
}

uint32_t pc_cmap_text(const pc_cmap *cmap, pc_texts *texts, uint32_t code) {
    const pc_code_range *range = find_range(cmap, code);
    return range ? pc_text_shifted(texts, range->value, code - range->origin) : 0;
}

int64_t pc_cmap_code_of(const pc_cmap *cmap, uint32_t character) {
    for (size_t i = 0; cmap && i < PC_MIN(cmap->ranges.count, (size_t)SEARCHED_RANGES); i++) {
        const pc_code_range *range = &cmap->ranges.items[i];
        int64_t code = (int64_t)range->origin + character - range->value;
        if (code >= range->first && code <= range->last) return code;
    }
    return -1;
}
