#include "syntax/object.h"

#include <stdlib.h>

static int compare_key(const pc_object *name, const void *key, size_t length) {
    if (name->length != length) return name->length < length ? -1 : 1;
    return memcmp(name->bytes, key, length);
}

PC_INLINE uint32_t four_bytes(const uint8_t *at) {
    uint32_t word;
    memcpy(&word, at, sizeof word);
    return word;
}

/* Most keys are too short to be worth a call of memcmp. */
PC_INLINE bool are_same_bytes(const uint8_t *a, const uint8_t *b, size_t length) {
    if (length < 4)
        return !length || !((a[0] ^ b[0]) | (a[length / 2] ^ b[length / 2]) | (a[length - 1] ^ b[length - 1]));
    if ((four_bytes(a) ^ four_bytes(b)) | (four_bytes(a + length - 4) ^ four_bytes(b + length - 4))) return false;
    return length <= 8 || memcmp(a, b, length) == 0;
}

/* Orders entries by key. During the sort a key's `type` holds its place in the file, which makes the sort stable. */
static int compare_entries(const void *left, const void *right) {
    const pc_object *a = left, *b = right;
    int order = compare_key(a, b->bytes, b->length);
    return order ? order : (a->type > b->type) - (a->type < b->type);
}

void pc_dict_sort(pc_object *dict) {
    if (dict->length <= PC_UNSORTED_ENTRIES) return;
    for (uint32_t i = 0; i < dict->length; i++) dict->entries[i].key.type = (pc_type)i;
    qsort(dict->entries, dict->length, sizeof(pc_entry), compare_entries);
    for (uint32_t i = 0; i < dict->length; i++) dict->entries[i].key.type = PC_NAME;
}

const pc_object *pc_dict_lookup(const pc_object *dict, const void *key, size_t length) {
    dict = pc_dict_of(dict);
    if (!dict) return NULL;
    const pc_entry *entries = dict->entries;
    uint32_t low = 0, high = dict->length;
    if (high <= PC_UNSORTED_ENTRIES) {
        while (high--) {
            const pc_object *name = &entries[high].key;
            if (name->length == length && are_same_bytes(name->bytes, key, length)) return &entries[high].value;
        }
        return NULL;
    }
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (compare_key(&entries[middle].key, key, length) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low && compare_key(&entries[low - 1].key, key, length) == 0 ? &entries[low - 1].value : NULL;
}
