#include "document/structure.h"

#include "document/file.h"

enum {
    MOST_SMALL_OBJECTS = 64,
    DEEPEST_NUMBER_TREE = 16,
    NEAREST_ELEMENTS = 3, /* ActualText belongs on a phrase; farther up it would replace whole sections */
    MOST_KIDS = 64,       /* under an element that is replaced, for the same reason */
    WORK_PER_STEP = 64,
};

static const pc_object *peek(pc_file *file, const pc_object *link) {
    const pc_object *object = pc_peek(file, link);
    return pc_clear_depth_error(file->budget) ? NULL : object;
}

static const pc_object *peek_key(pc_file *file, const pc_object *dict, const char *key) {
    return peek(file, pc_dict_find(dict, key));
}

bool pc_structure_is_small(const pc_file *file) {
    return file->listed.count <= MOST_SMALL_OBJECTS;
}

/* The first key under an item of Nums or Kids. */
static int64_t first_key(pc_file *file, const pc_object *item) {
    const pc_object *found = peek(file, item), *limits = peek_key(file, found, "Limits");
    return pc_integer(pc_array_length(limits) ? peek(file, limits->items) : found, -1);
}

/* The last of every `stride` items whose first key is at most `key`, by binary search; null if there are none. */
static const pc_object *last_up_to(pc_file *file, const pc_object *array, size_t stride, int64_t key) {
    size_t low = 0, high = pc_array_length(array) / stride;
    if (!high) return NULL;
    while (high - low > 1 && pc_tick(file->budget, WORK_PER_STEP)) {
        size_t middle = (low + high) / 2;
        *(first_key(file, &array->items[middle * stride]) <= key ? &low : &high) = middle;
    }
    return &array->items[low * stride];
}

const pc_object *pc_structure_parents(pc_file *file, int64_t key) {
    const pc_object *node = peek_key(file, peek_key(file, pc_file_catalog(file), "StructTreeRoot"), "ParentTree");
    for (int depth = 0; node && depth < DEEPEST_NUMBER_TREE; depth++) {
        const pc_object *pair = last_up_to(file, peek_key(file, node, "Nums"), 2, key);
        if (pair) return first_key(file, pair) == key ? peek(file, pair + 1) : NULL;
        node = peek(file, last_up_to(file, peek_key(file, node, "Kids"), 1, key));
    }
    return NULL;
}

/* Counts the sequences under an element; 0 if it has too many kids. */
static uint32_t count_sequences(pc_file *file, const pc_object *element) {
    const pc_object *pending[MOST_KIDS] = {element};
    uint32_t sequences = 0;
    for (size_t next = 0, count = 1; next < count && pc_tick(file->budget, WORK_PER_STEP); next++) {
        const pc_object *item = peek(file, pending[next]), *kids = peek_key(file, item, "K");
        sequences += pc_type_of(item) == PC_INT || pc_dict_find(item, "MCID");
        bool is_array = pc_type_of(kids) == PC_ARRAY;
        size_t length = is_array ? kids->length : kids != NULL;
        if (length > MOST_KIDS - count) return 0;
        for (size_t i = 0; i < length; i++) pending[count++] = is_array ? &kids->items[i] : kids;
    }
    return sequences;
}

/* True if the text is only the element's description, which some tools write under both keys. */
static bool is_description(pc_file *file, const pc_object *element, const pc_object *text) {
    const pc_object *alt = peek_key(file, element, "Alt");
    return pc_is_name(peek_key(file, element, "S"), "Figure") && pc_type_of(alt) == PC_STRING &&
           alt->length == text->length && pc_tick(file->budget, text->length / 8) &&
           memcmp(alt->bytes, text->bytes, text->length) == 0;
}

pc_replacement pc_find_replacement(pc_file *file, const pc_object *parents, uint32_t mcid) {
    pc_replacement found = {0};
    const pc_object *link = mcid < pc_array_length(parents) ? &parents->items[mcid] : NULL;
    for (int step = 0; link && step < NEAREST_ELEMENTS && pc_tick(file->budget, WORK_PER_STEP); step++) {
        const pc_object *element = peek(file, link), *text = peek_key(file, element, "ActualText");
        bool has_text = pc_type_of(text) == PC_STRING && text->length && !is_description(file, element, text);
        uint32_t sequences = has_text ? count_sequences(file, element) : 0;
        if (sequences) found = (pc_replacement){text, sequences};
        link = pc_dict_find(element, "P");
    }
    return found;
}
