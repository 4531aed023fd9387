#include "document/destinations.h"

/* A destination as the file gives it, free of pointers to objects. */
typedef struct {
    uint32_t unread; /* the number of the object that holds it; 0 if the other fields are filled in */
    int64_t page;
    double left, top;
} user_place;

/* For each way to fit a page, where the array holds the left edge and the top edge; 0 for nowhere. */
static const struct {
    char name[6];
    uint8_t left, top;
} FITS[] = {{"XYZ", 2, 3}, {"FitH", 0, 2}, {"FitBH", 0, 2}, {"FitV", 2, 0}, {"FitBV", 2, 0}, {"FitR", 2, 5}};

const pc_object *pc_enter(pc_file *file, pc_map *entered, const pc_object *link) {
    pc_budget *budget = pc_file_budget(file);
    if (!pc_reference(link)) return pc_resolve(file, link);
    if (pc_map_get(entered, link->reference)) {
        pc_warn(budget, "repeated_object", "a tree leads to the same object twice; it is read once");
        return NULL;
    }
    return pc_map_put(budget, entered, link->reference, file) ? pc_file_object(file, link->reference) : NULL;
}

static void index_pages(pc_destinations *destinations, pc_file *file) {
    pc_budget *budget = pc_file_budget(file);
    /* Backwards, so that a page which the tree names twice is found at its first place. */
    for (uintptr_t count = pc_file_page_count(file); count && pc_tick(budget, sizeof count); count--) {
        uint32_t number = pc_file_page_object(file, (uint32_t)count - 1);
        if (number) pc_map_put(budget, &destinations->pages, number, (void *)count);
    }
    destinations->has_pages = !pc_stopped(budget);
}

static int64_t find_page(const pc_destinations *destinations, pc_file *file, const pc_object *page) {
    if (pc_reference(page)) return (int64_t)(uintptr_t)pc_map_get(&destinations->pages, page->reference) - 1;
    /* An index is meant for the pages of other files, but writers use it for their own. */
    int64_t index = pc_integer(page, -1);
    return index >= 0 && index < pc_file_page_count(file) ? index : -1;
}

static user_place read_explicit(const pc_destinations *destinations, pc_file *file, const pc_object *destination) {
    const pc_object *array = pc_dict_of(destination) ? pc_get(file, destination, "D") : destination;
    user_place place = {0, pc_array_length(array) ? find_page(destinations, file, array->items) : -1, NAN, NAN};
    for (size_t i = 0; i < PC_COUNT(FITS); i++) {
        if (!pc_is_name(pc_at(file, array, 1), FITS[i].name)) continue;
        if (FITS[i].left) place.left = pc_number(pc_at(file, array, FITS[i].left), NAN);
        if (FITS[i].top) place.top = pc_number(pc_at(file, array, FITS[i].top), NAN);
    }
    return place;
}

/* FNV-1a, and never 0. A Latin name is the same in UTF-16, since writers mix the two. */
static uint64_t hash_name(pc_budget *budget, const pc_object *name) {
    bool is_wide = name->length >= 2 && name->bytes[0] == 0xFE && name->bytes[1] == 0xFF;
    uint64_t hash = 0xCBF29CE484222325u;
    if (!pc_charge_decoded(budget, name->length)) return hash;
    for (uint32_t i = is_wide ? 2 : 0; i < name->length; i++)
        if (!is_wide || i % 2 || name->bytes[i]) hash = (hash ^ name->bytes[i]) * 0x100000001B3u;
    return hash | 1;
}

static bool is_label(const pc_object *object) {
    return pc_type_of(object) == PC_NAME || pc_type_of(object) == PC_STRING;
}

static void add_name(pc_destinations *destinations, pc_file *file, const pc_object *name, const pc_object *value) {
    pc_budget *budget = pc_file_budget(file);
    if (!pc_tick(budget, sizeof *name) || !is_label(name)) return;
    user_place place = {.unread = pc_reference(value)};
    if (!place.unread) place = read_explicit(destinations, file, value);
    user_place *kept = pc_arena_copy(&destinations->arena, &place, sizeof place);
    if (kept) pc_map_put(budget, &destinations->names, hash_name(budget, name), kept);
}

/* Reads every name, since a search would miss some in the many trees that are out of order. */
static void index_names(pc_destinations *destinations, pc_file *file) {
    pc_budget *budget = pc_file_budget(file);
    const pc_object *catalog = pc_file_catalog(file), *dict = pc_dict_of(pc_get(file, catalog, "Dests"));
    destinations->arena.budget = budget;
    for (uint32_t i = 0; dict && i < dict->length; i++)
        add_name(destinations, file, &dict->entries[i].key, &dict->entries[i].value);

    PC_VECTOR(const pc_object *) nodes = {0};
    pc_map entered = {0};
    pc_vector_push(budget, &nodes, pc_dict_find(pc_get(file, catalog, "Names"), "Dests"));
    while (nodes.count && pc_tick(budget, sizeof *catalog)) {
        const pc_object *node = pc_enter(file, &entered, nodes.items[--nodes.count]);
        const pc_object *kids = pc_enter(file, &entered, pc_dict_find(node, "Kids"));
        const pc_object *pairs = pc_enter(file, &entered, pc_dict_find(node, "Names"));
        for (uint32_t i = pc_array_length(kids); i--;) pc_vector_push(budget, &nodes, &kids->items[i]);
        for (uint32_t i = 1; i < pc_array_length(pairs); i += 2)
            add_name(destinations, file, pc_at(file, pairs, i - 1), &pairs->items[i]);
    }
    pc_vector_free(budget, &nodes);
    pc_map_free(budget, &entered);
    if (pc_stopped(budget))
        pc_destinations_free(destinations, budget);
    else
        destinations->has_names = true;
}

static user_place read_named(pc_destinations *destinations, pc_file *file, const pc_object *name) {
    if (!destinations->has_names) index_names(destinations, file);
    const user_place *place = pc_map_get(&destinations->names, hash_name(pc_file_budget(file), name));
    if (!place) return (user_place){.page = -1};
    return place->unread ? read_explicit(destinations, file, pc_file_object(file, place->unread)) : *place;
}

/* One coordinate of the page's frame. Pages turn by right angles, so only one of the two edges counts. */
static double coordinate(const double *matrix, user_place place) {
    return (matrix[0] != 0 ? matrix[0] * place.left : matrix[2] * place.top) + matrix[4];
}

pc_place pc_find_place(pc_destinations *destinations, pc_file *file, const pc_object *destination) {
    pc_budget *budget = pc_file_budget(file);
    if (!destinations->has_pages) index_pages(destinations, file);
    user_place place = is_label(destination) ? read_named(destinations, file, destination)
                                             : read_explicit(destinations, file, destination);
    int32_t current_page = budget->page_number;
    pc_page_source page;
    bool found = place.page >= 0 && pc_file_page(file, (uint32_t)place.page, &page);
    budget->page_number = current_page;
    if (!found) return PC_NOWHERE;
    return (pc_place){place.page, coordinate(page.frame.to_page, place), coordinate(page.frame.to_page + 1, place)};
}

void pc_destinations_free(pc_destinations *destinations, pc_budget *budget) {
    pc_map_free(budget, &destinations->pages);
    pc_map_free(budget, &destinations->names);
    pc_arena_clear(&destinations->arena);
    destinations->has_pages = destinations->has_names = false;
}
