/* The structure tree of a tagged document (ISO 32000-2, 14.7). It is read here, and not through the object graph, since
 * one page may have thousands of elements. */
#include "api/engine.h"
#include "api/structure_roles.h"

enum {
    FORM_MCIDS = 1 << 16, /* content/marks.c numbers a form's content alike */
    FORM_KEYS = (1 << 15) - 1,
    WIDEST_SPAN = 1 << 14,     /* spreadsheets have no more columns, and whoever lays the cells out needs a bound */
    STEPS_IN_BATCH = 256,      /* between batches the limits are checked, and the cache of objects may shrink */
    BYTES_PER_STEP = 256,      /* of text */
    FREE_BYTES_PER_STEP = 1024 /* of decoding, so that max_decoded_bytes limits each part of a tree, and not its size */
};
enum { NONE = -1 };

/* What an element hands down to its kids. */
typedef struct {
    int32_t node, page;
} parent;

typedef struct {
    pc_object value;
    parent above;
} kid;

/* What was found for a type in a namespace. */
typedef struct {
    pc_structure_text type;
    uint32_t space; /* its object number */
    bool is_wanted, has_rows, is_cell;
} known_role;

typedef struct {
    pc_file *file;
    pc_budget *budget;
    uint32_t most_rows;
    const char *wanted;
    PC_VECTOR(kid) pending;
    size_t pinned; /* pending kids that point into the cache of objects */
    pc_map entered, pages, roles_by_hash;
    uint64_t steps, checked_steps, text_size;
    PC_VECTOR(known_role) known;
    PC_VECTOR(pc_structure_text) roles; /* one for each of `known` */
    PC_VECTOR(pc_structure_node) nodes;
    PC_VECTOR(pc_structure_content) contents;
    pc_buffer text;
    bool is_whole, has_tables;
} walk;

static const pc_object *root_link(const walk *w) {
    return pc_dict_find(pc_file_catalog(w->file), "StructTreeRoot");
}

static const pc_object *root_of(const walk *w) {
    return pc_dict_of(pc_resolve(w->file, root_link(w)));
}

/* The maps hold indexes, from 1 since they cannot hold null. */
static void put_index(walk *w, pc_map *map, uint64_t key, size_t index) {
    pc_map_put(w->budget, map, key, (void *)(uintptr_t)(index + 1));
}

static int32_t get_index(const pc_map *map, uint64_t key) {
    return key ? (int32_t)(uintptr_t)pc_map_get(map, key) - 1 : NONE;
}

static bool step(walk *w, uint64_t count) {
    w->steps += count;
    if (w->steps - w->steps % STEPS_IN_BATCH > w->budget->limits.max_objects)
        return pc_fail(w->budget, PC_LIMIT_OBJECTS, "a tree or list has too many parts");
    return pc_tick(w->budget, (size_t)count * sizeof(kid));
}

/* Marks what `link` leads to as visited. False if it is empty, or with a warning if it was visited before. */
static bool enter(walk *w, const pc_object *link, const pc_object *object) {
    uint32_t number = object->length ? pc_reference(link) : 0;
    bool is_repeated = number && pc_map_get(&w->entered, number);
    if (is_repeated)
        pc_warn(w->budget, "repeated_object", "a tree leads to the same object twice; it is read once");
    else if (number)
        put_index(w, &w->entered, number, 0);
    bool is_new = object->length && !is_repeated;
    return step(w, is_new && object->type == PC_ARRAY ? object->length : 1) && is_new;
}

static int32_t page_of(const walk *w, const pc_object *item, parent above) {
    const pc_object *page = pc_dict_find(item, "Pg");
    return pc_type_of(page) == PC_REF ? get_index(&w->pages, page->reference) : above.page;
}

/* Content without a page is left over from deleted pages, and is skipped. */
static void add_content(walk *w, int64_t mcid, int32_t page, parent above) {
    if (page != NONE && above.node != NONE && mcid >= 0)
        pc_vector_push(w->budget, &w->contents, (pc_structure_content){mcid, (uint32_t)above.node, (uint32_t)page});
}

/* The number that spans have. A form counts apart from its page, so its key goes into the high bits. */
static int64_t mcid_of(const walk *w, const pc_object *reference) {
    int64_t mcid = pc_integer(pc_get(w->file, reference, "MCID"), -1);
    int64_t key = pc_integer(pc_get(w->file, pc_get(w->file, reference, "Stm"), "StructParents"), -1);
    if (key < 0) return mcid;
    return mcid >= 0 && mcid < FORM_MCIDS ? mcid + FORM_MCIDS * (1 + key % FORM_KEYS) : -1;
}

static void queue_kid(walk *w, const pc_object *value, parent above) {
    if (pc_vector_push(w->budget, &w->pending, (kid){*value, above})) w->pinned += value->type == PC_DICT;
}

static void queue_kids(walk *w, const pc_object *element, parent own, bool has_rows) {
    const pc_object *link = pc_dict_find(element, "K"), *kids = pc_resolve(w->file, link);
    if (pc_type_of(link) == PC_INT) {
        add_content(w, link->integer, own.page, own);
    } else if (pc_type_of(kids) != PC_ARRAY) {
        if (step(w, 1) && pc_type_of(kids) != PC_NULL) queue_kid(w, link, own);
    } else if (enter(w, link, kids)) {
        bool is_cut = has_rows && kids->length > w->most_rows;
        w->is_whole &= !is_cut;
        for (uint32_t i = kids->length; i--;)
            if (!is_cut || i == 0 || i == kids->length - 1) queue_kid(w, &kids->items[i], own);
    }
}

static pc_structure_text keep_text(walk *w, const pc_object *text) {
    pc_structure_text kept = {w->text.count, text->length, text->type == PC_NAME ? PC_TAG_NAME : PC_TAG_STRING};
    pc_buffer_append(w->budget, &w->text, text->bytes, text->length);
    return kept;
}

/* Reads a text string, a text stream or a name, and charges it: any number of elements can refer to one long string. */
static pc_structure_text read_text(walk *w, const pc_object *element, const char *key, bool keeps) {
    const pc_object *value = pc_get(w->file, element, key);
    pc_structure_text text = {w->text.count, 0, PC_TAG_NULL};
    if (pc_type_of(value) == PC_STREAM) {
        if (pc_stream_read(w->file, value, &w->text))
            text = (pc_structure_text){text.start, w->text.count - text.start, PC_TAG_STRING};
        else
            pc_warn_lost(w->budget, "bad_stream", "the stream in object %u cannot be decoded", value->stream->number);
        w->text.count = (size_t)(text.start + (keeps ? text.length : 0));
    } else if (pc_type_of(value) == PC_STRING || pc_type_of(value) == PC_NAME) {
        text = keeps ? keep_text(w, value) : (pc_structure_text){0, value->length, PC_TAG_STRING};
    }
    if (text.tag == PC_TAG_NULL) return text;
    if ((w->text_size += text.length) > w->budget->limits.max_decoded_bytes)
        pc_fail(w->budget, PC_LIMIT_DECODED_BYTES, "the document's strings add up to too much text");
    step(w, 1 + text.length / BYTES_PER_STEP);
    return text;
}

static bool is_known_as(const walk *w, const known_role *known, const pc_object *type, uint32_t space) {
    return known->space == space && known->type.length == type->length &&
           (!type->length || !memcmp(w->text.items + known->type.start, type->bytes, type->length));
}

/* Returns an index in `known` and `roles`, or NONE if the call has stopped. */
static int32_t role_of(walk *w, const pc_object *element) {
    uint8_t nothing = 0;
    const pc_object unnamed = {PC_NAME, 0, .bytes = &nothing};
    const pc_object *type = pc_get(w->file, element, "S"), *link = pc_dict_find(element, "NS");
    if (pc_type_of(type) != PC_NAME) type = &unnamed;
    uint32_t space = pc_reference(link);
    uint64_t hash = space;
    for (uint32_t i = 0; i < type->length; i++) hash = hash * 257 + type->bytes[i];
    hash = pc_type_of(link) == PC_DICT ? 0 : hash + !hash; /* no other element has a namespace that is written here */
    int32_t index = get_index(&w->roles_by_hash, hash);
    if (!step(w, type->length / BYTES_PER_STEP)) return NONE;
    if (index != NONE && is_known_as(w, &w->known.items[index], type, space)) return index;

    const pc_object *role = pc_map_role(w->file, root_of(w), type, pc_resolve(w->file, link), &w->steps);
    known_role known = {keep_text(w, type), space, !w->wanted || pc_is_listed(w->wanted, role),
                        pc_is_listed(" Table TBody ", role), pc_is_listed(" TD TH ", role)};
    if (hash && index == NONE) put_index(w, &w->roles_by_hash, hash, w->known.count);
    pc_structure_text name = role == type ? known.type : keep_text(w, role);
    pc_vector_push(w->budget, &w->known, known);
    pc_vector_push(w->budget, &w->roles, name);
    return pc_stopped(w->budget) ? NONE : (int32_t)w->known.count - 1;
}

static uint32_t read_span(const walk *w, const pc_object *attributes, const char *key, uint32_t fallback) {
    double span = pc_number(pc_get(w->file, attributes, key), fallback);
    return span >= WIDEST_SPAN ? WIDEST_SPAN : span >= 1 ? (uint32_t)span : 1;
}

static void apply_attributes(walk *w, const pc_object *group, pc_structure_node *node) {
    pc_values values = pc_one_or_many(w->file, group);
    if (!step(w, 1 + (uint64_t)values.count)) return;
    for (uint32_t i = 0; i < values.count; i++) {
        const pc_object *attributes = pc_resolve(w->file, &values.items[i]);
        node->row_span = read_span(w, attributes, "RowSpan", node->row_span);
        node->col_span = read_span(w, attributes, "ColSpan", node->col_span);
    }
}

/* A cell's own attributes override those of its classes. */
static void read_spans(walk *w, const pc_object *cell, pc_structure_node *node) {
    const pc_object *own = pc_dict_find(cell, "A"), *link = pc_dict_find(cell, "C");
    if (!own && !link) return;
    pc_values classes = pc_one_or_many(w->file, link);
    const pc_object *class_map = classes.count ? pc_get(w->file, root_of(w), "ClassMap") : NULL;
    for (uint32_t i = 0; i < classes.count && !pc_stopped(w->budget); i++) {
        const pc_object *name = pc_resolve(w->file, &classes.items[i]);
        size_t length = pc_type_of(name) == PC_NAME ? name->length : 0;
        apply_attributes(w, pc_dict_lookup(class_map, pc_name(name), length), node);
    }
    apply_attributes(w, own, node);
}

static void add_element(walk *w, const pc_object *element, parent above) {
    int32_t index = role_of(w, element);
    if (index == NONE) return;
    known_role role = w->known.items[index];
    bool is_listed = role.is_wanted || above.node != NONE;
    pc_structure_node node = {.role = (uint32_t)index, .parent = above.node, .row_span = 1, .col_span = 1};
    node.alt = read_text(w, element, "Alt", is_listed);
    node.actual_text = read_text(w, element, "ActualText", is_listed);
    node.language = read_text(w, element, "Lang", is_listed);
    if (role.is_cell) read_spans(w, element, &node);
    parent own = {is_listed ? (int32_t)w->nodes.count : NONE, page_of(w, element, above)};
    if (is_listed) pc_vector_push(w->budget, &w->nodes, node);
    w->is_whole &= is_listed, w->has_tables |= role.has_rows;
    queue_kids(w, element, own, role.has_rows);
}

static void visit(walk *w, const pc_object *link, parent above) {
    const pc_object *item = pc_resolve(w->file, link);
    if (pc_type_of(item) == PC_INT) {
        add_content(w, item->integer, above.page, above);
    } else if (pc_type_of(item) != PC_DICT) {
        if (link->type != PC_NULL) pc_warn_lost(w->budget, "bad_structure", "a part of the structure tree is missing");
    } else if (pc_dict_find(item, "MCID")) {
        add_content(w, mcid_of(w, item), page_of(w, item, above), above);
    } else if (!pc_dict_find(item, "Obj") && enter(w, link, item)) {
        add_element(w, item, above);
    }
}

/* Lets go of what was read so far, so that memory does not grow with the objects of the tree. */
static void end_batch(walk *w) {
    uint64_t free_bytes = (w->steps - w->checked_steps) * FREE_BYTES_PER_STEP;
    w->budget->decoded_bytes -= PC_MIN(w->budget->decoded_bytes, free_bytes);
    w->checked_steps = w->steps;
    if (!w->pinned) pc_file_begin(w->file);
}

static void walk_tree(walk *w) {
    const pc_object *root = root_of(w);
    if (!root || !enter(w, root_link(w), root)) return;
    uint32_t page_count = pc_file_page_count(w->file);
    for (uint32_t i = 0; i < page_count && pc_tick(w->budget, sizeof i); i++) {
        uint32_t number = pc_file_page_object(w->file, i);
        if (number && !pc_map_get(&w->pages, number)) put_index(w, &w->pages, number, i);
    }
    queue_kids(w, root, (parent){NONE, page_count == 1 ? 0 : NONE}, false);
    while (w->pending.count && step(w, 0)) {
        if (w->steps - w->checked_steps >= STEPS_IN_BATCH) end_batch(w);
        kid next = w->pending.items[--w->pending.count];
        w->pinned -= next.value.type == PC_DICT;
        visit(w, &next.value, next.above);
    }
}

/* Copies the arrays to the document's output, which outlives the call. */
static void hand_over(walk *w, pc_buffer *output, pc_structure *structure) {
    pc_bytes *parts[] = {&structure->nodes, &structure->contents, &structure->roles, &structure->text};
    const void *items[] = {w->nodes.items, w->contents.items, w->roles.items, w->text.items};
    size_t sizes[] = {w->nodes.count * sizeof *w->nodes.items, w->contents.count * sizeof *w->contents.items,
                      w->roles.count * sizeof *w->roles.items, w->text.count};
    if (!pc_vector_reserve(w->budget, output, sizes[0] + sizes[1] + sizes[2] + sizes[3])) return;
    for (size_t i = 0; i < PC_COUNT(parts); i++) {
        *parts[i] = (pc_bytes){PC_END(*output), sizes[i]};
        pc_buffer_append(w->budget, output, items[i], sizes[i]);
    }
    structure->is_whole = w->is_whole, structure->has_tables = w->has_tables;
}

pc_status pc_read_structure(pc_document *doc, double seconds, uint32_t most_rows, const char *roles,
                            pc_structure *structure) {
    *structure = (pc_structure){0};
    if (!pc_engine_begin(doc, seconds)) return doc->budget.status;
    pc_budget *budget = &doc->budget;
    walk w = {.file = doc->file, .budget = budget, .most_rows = most_rows, .wanted = roles, .is_whole = true};
    walk_tree(&w);
    pc_map_free(budget, &w.entered), pc_map_free(budget, &w.pages), pc_map_free(budget, &w.roles_by_hash);
    pc_vector_free(budget, &w.pending), pc_vector_free(budget, &w.known);
    if (!pc_stopped(budget)) hand_over(&w, &doc->output, structure);
    pc_vector_free(budget, &w.roles), pc_vector_free(budget, &w.nodes);
    pc_vector_free(budget, &w.contents), pc_vector_free(budget, &w.text);
    return budget->status;
}
