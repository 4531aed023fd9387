/* Lists the pages (ISO 32000-2, 7.7.3). The whole tree is walked once, without recursion and without trust in `Count`.
 * No object is held from one step to the next, so the cache may be dropped in between. */
#include "document/file.h"

static const char INHERITABLE[PC_INHERITABLE_KEYS][12] = {"Resources", "MediaBox", "CropBox", "Rotate"};
static const pc_inherited_attributes NO_ATTRIBUTES;

/* A page that the tree cannot reach. */
typedef struct orphan {
    uint32_t number;
    struct orphan *next;
} orphan;

typedef struct {
    pc_file *file;
    PC_VECTOR(pc_page_entry) pending; /* nodes and pages; the last is next */
    pc_map visited;                   /* numbers of the nodes and Kids arrays that were entered */
    uint64_t kids_seen;
    size_t readable; /* pages */
    bool orphans_known;
    pc_map orphans; /* by the number of the ancestor that cannot be read */
} tree_walk;

const pc_object *pc_own_attribute(const pc_object *node, int key) {
    const pc_object *value = pc_dict_find(node, INHERITABLE[key]);
    return pc_type_of(value) == PC_NULL ? NULL : value;
}

static pc_object reference_to(uint32_t number) {
    return (pc_object){PC_REF, 0, .reference = number};
}

static bool has_type(pc_file *file, const pc_object *dict, const char *type) {
    return pc_is_name(pc_get(file, dict, "Type"), type);
}

static const pc_object *peek(pc_file *file, uint32_t number) {
    pc_object reference = reference_to(number);
    const pc_object *dict = pc_peek_dict(file, &reference);
    pc_clear_depth_error(file->budget);
    return dict;
}

static bool is_page(pc_file *file, const pc_object *dict) {
    if (pc_dict_find(dict, "Type")) return has_type(file, dict, "Page");
    return pc_dict_find(dict, "Contents") && pc_dict_find(dict, "Parent") && !pc_dict_find(dict, "Subtype");
}

static bool list_all_objects(pc_file *file, pc_numbers *numbers) {
    return pc_scan_file(file) && pc_table_numbers(&file->scan.found, numbers);
}

/* The nearest ancestor that cannot be read, or 0. */
static uint32_t lost_ancestor(pc_file *file, const pc_object *node) {
    for (int step = 0; step < PC_MOST_ANCESTORS; step++) {
        uint32_t parent = pc_reference(pc_dict_find(node, "Parent"));
        if (!parent || !(node = peek(file, parent))) return parent;
    }
    return 0;
}

static void find_orphans(tree_walk *walk) {
    pc_file *file = walk->file;
    pc_numbers numbers = {0};
    walk->orphans_known = true;
    list_all_objects(file, &numbers);
    for (size_t i = numbers.count; i-- && pc_tick(file->budget, 1); pc_trim_objects(file)) {
        const pc_object *dict = peek(file, numbers.items[i]);
        uint32_t ancestor = is_page(file, dict) ? lost_ancestor(file, dict) : 0;
        orphan *page = ancestor ? pc_arena_take(&file->lasting, sizeof *page) : NULL;
        if (!page) continue;
        *page = (orphan){numbers.items[i], pc_map_get(&walk->orphans, ancestor)};
        pc_map_put(file->budget, &walk->orphans, ancestor, page);
    }
    pc_vector_free(file->budget, &numbers);
}

/* Marks a node as visited; false if it was already. A direct object can only be reached once. */
static bool enter(tree_walk *walk, const pc_object *link) {
    uint32_t number = pc_reference(link);
    if (!number) return true;
    if (!pc_map_get(&walk->visited, number)) return pc_map_put(walk->file->budget, &walk->visited, number, walk);
    pc_warn(walk->file->budget, "page_tree_cycle", "the page tree reaches a branch twice; its pages are listed once");
    return false;
}

/* Replaces an unreadable node by the pages that name it as their ancestor, or else by one lost page. */
static void visit_unreadable(tree_walk *walk, pc_page_entry entry) {
    pc_file *file = walk->file;
    uint32_t number = pc_reference(&entry.page);
    if (!number) {
        pc_warn(file->budget, "page_tree_damaged", "the page tree lists something that is no page; it was skipped");
        return;
    }
    if (!walk->orphans_known) find_orphans(walk);
    const orphan *page = pc_map_get(&walk->orphans, number);
    if (!page) pc_vector_push(file->budget, &file->pages, (pc_page_entry){entry.page, entry.attributes, true});
    if (!page || !enter(walk, &entry.page)) return;
    pc_warn(file->budget, "page_tree_rebuilt", "a branch of the page tree is lost; its pages may be out of order");
    for (; page; page = page->next, walk->readable++)
        pc_vector_push(file->budget, &file->pages,
                       (pc_page_entry){reference_to(page->number), entry.attributes, false});
}

static const pc_inherited_attributes *pass_down_attributes(pc_file *file, const pc_object *node,
                                                           const pc_inherited_attributes *inherited) {
    pc_inherited_attributes attributes = *inherited;
    bool changed = false;
    for (int key = 0; key < PC_INHERITABLE_KEYS; key++) {
        const pc_object *own = pc_own_attribute(node, key);
        if (!own) continue;
        attributes.values[key] = *own;
        if (!pc_keep_object(file, &attributes.values[key])) return NULL;
        changed = true;
    }
    return changed ? pc_arena_copy(&file->lasting, &attributes, sizeof attributes) : inherited;
}

static void visit_node(tree_walk *walk, pc_page_entry entry, const pc_object *node, const pc_object *kids) {
    pc_file *file = walk->file;
    if (!enter(walk, &entry.page) || !enter(walk, pc_dict_find(node, "Kids"))) return;
    const pc_inherited_attributes *attributes = pass_down_attributes(file, node, entry.attributes);
    if (kids->type != PC_ARRAY) { /* a lone kid, without its array */
        pc_object kid = *kids;
        if (attributes && pc_keep_object(file, &kid))
            pc_vector_push(file->budget, &walk->pending, (pc_page_entry){kid, attributes, false});
        return;
    }
    walk->kids_seen += kids->length;
    if (walk->kids_seen > file->budget->limits.max_objects)
        pc_fail(file->budget, PC_LIMIT_OBJECTS, "the page tree has too many entries");
    for (uint32_t i = kids->length; i-- && pc_tick(file->budget, sizeof entry);) {
        pc_object kid = kids->items[i];
        if (pc_keep_object(file, &kid))
            pc_vector_push(file->budget, &walk->pending, (pc_page_entry){kid, attributes, false});
    }
}

static void visit(tree_walk *walk, pc_page_entry entry) {
    pc_file *file = walk->file;
    const pc_object *dict = pc_peek_dict(file, &entry.page);
    bool too_deep = pc_clear_depth_error(file->budget); /* taken for a page, which is refused when it is read */
    const pc_object *kids = pc_get(file, dict, "Kids"), *type = pc_get(file, dict, "Type");
    bool has_content = pc_dict_find(dict, "Contents") != NULL;
    bool has_kids = pc_type_of(kids) == PC_ARRAY || pc_type_of(kids) == PC_DICT;
    if (has_kids && !(has_content && pc_is_name(type, "Page"))) {
        visit_node(walk, entry, dict, kids);
    } else if (too_deep || has_content || pc_is_name(type, "Page") || (dict && !type)) {
        walk->readable += pc_vector_push(file->budget, &file->pages, entry);
    } else if (!pc_is_name(type, "Pages") || pc_integer(pc_get(file, dict, "Count"), 0) > 0) {
        visit_unreadable(walk, entry);
    }
}

bool pc_walk_page_tree(pc_file *file) {
    const pc_object *link = pc_dict_find(pc_file_catalog(file), "Pages");
    const pc_object *top = pc_peek_dict(file, link);
    file->pages.count = 0;
    if (!top) return false;
    int64_t stated = pc_integer(pc_get(file, top, "Count"), -1);
    tree_walk walk = {.file = file};
    pc_page_entry entry = {*link, &NO_ATTRIBUTES, false};
    if (pc_keep_object(file, &entry.page)) visit(&walk, entry);
    for (; walk.pending.count && pc_tick(file->budget, sizeof entry); pc_trim_objects(file))
        visit(&walk, walk.pending.items[--walk.pending.count]);
    pc_vector_free(file->budget, &walk.pending);
    pc_map_free(file->budget, &walk.visited);
    pc_map_free(file->budget, &walk.orphans);
    if (walk.readable == 0) return stated == 0 && walk.kids_seen == 0 && !pc_stopped(file->budget);
    if (stated > (int64_t)file->pages.count && walk.orphans_known)
        pc_warn_lost(file->budget, "pages_lost", "the file should have %lld pages, but only %zu can be found",
                     (long long)stated, file->pages.count);
    else if (stated >= 0 && stated != (int64_t)file->pages.count)
        pc_warn(file->budget, "page_count_wrong", "the file claims %lld pages, but has %zu", (long long)stated,
                file->pages.count);
    return !pc_stopped(file->budget);
}

/* The catalog that was written last, or 0. */
static uint32_t find_catalog(pc_file *file, const pc_numbers *numbers) {
    uint32_t found = 0;
    for (size_t i = 0; i < numbers->count && pc_tick(file->budget, 1); i++, pc_trim_objects(file)) {
        uint32_t number = numbers->items[i];
        if (has_type(file, peek(file, number), "Catalog") &&
            pc_table_get(&file->scan.found, number).offset >= pc_table_get(&file->scan.found, found).offset)
            found = number;
    }
    return found;
}

/* Lists the page objects by number, which is the order that writers give them. A linearized file numbers its first page
 * last, so that one is moved to the front. */
static void collect_pages(pc_file *file, const pc_numbers *numbers) {
    int64_t first_page = 0;
    file->pages.count = 0;
    for (size_t i = 0; i < numbers->count && pc_tick(file->budget, 1); i++, pc_trim_objects(file)) {
        const pc_object *dict = peek(file, numbers->items[i]);
        pc_page_entry entry = {reference_to(numbers->items[i]), NULL, false};
        if (pc_dict_find(dict, "Linearized")) first_page = pc_integer(pc_dict_find(dict, "O"), 0);
        if (!is_page(file, dict) || !pc_vector_push(file->budget, &file->pages, entry)) continue;
        if (numbers->items[i] != first_page) continue;
        memmove(file->pages.items + 1, file->pages.items, (file->pages.count - 1) * sizeof entry);
        file->pages.items[0] = entry;
    }
}

bool pc_recover_pages(pc_file *file) {
    pc_numbers numbers = {0};
    uint32_t catalog = list_all_objects(file, &numbers) ? find_catalog(file, &numbers) : 0;
    bool found = false;
    if (catalog && catalog != pc_reference(&file->root)) {
        pc_warn(file->budget, "catalog_recovered",
                "the trailer does not lead to the catalog; it was found by scanning");
        file->root = reference_to(catalog);
        found = pc_walk_page_tree(file);
    }
    if (!found) {
        collect_pages(file, &numbers);
        found = file->pages.count > 0;
        pc_warn(file->budget, "page_tree_rebuilt", "the page tree is lost; the pages may be out of order");
        if (file->scan.cut_off)
            pc_warn_lost(file->budget, "pages_lost", "the file is cut off, and may have had more than %zu pages",
                         file->pages.count);
    }
    pc_vector_free(file->budget, &numbers);
    return found && !pc_stopped(file->budget);
}
