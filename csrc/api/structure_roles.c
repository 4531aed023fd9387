#include "api/structure_roles.h"

#include "base/map.h"

static const char STANDARD_ROLES[] =
    " Document DocumentFragment Part Art Sect Div Aside BlockQuote Caption TOC TOCI Index NonStruct Private Title P H "
    "H1 H2 H3 H4 H5 H6 L LI Lbl LBody Table TR TH TD THead TBody TFoot Span Quote Note FENote Reference BibEntry Code "
    "Link Annot Sub Em Strong Ruby RB RT RP Warichu WT WP Figure Formula Form Artifact ";
static const char STANDARD_NAMESPACES[] = " http://iso.org/pdf/ssn http://iso.org/pdf2/ssn ";
enum { LONGEST_WORD = 30, BYTES_PER_STEP = 256 };

/* A type, and its namespace, which is null for the default one. */
typedef struct {
    const pc_object *name, *space;
} typed;

bool pc_is_listed(const char *list, const pc_object *name) {
    char spaced[LONGEST_WORD + 3] = " ";
    if (!name->length || name->length > LONGEST_WORD) return false;
    if (memchr(name->bytes, ' ', name->length) || memchr(name->bytes, 0, name->length)) return false;
    memcpy(spaced + 1, name->bytes, name->length);
    spaced[name->length + 1] = ' ';
    return strstr(list, spaced) != NULL;
}

static bool is_standard_namespace(pc_file *file, const pc_object *space) {
    const pc_object *address = pc_get(file, space, "NS");
    if (pc_type_of(address) != PC_STRING && pc_type_of(address) != PC_NAME) return false;
    /* Keeps the ASCII, which drops the byte order mark of Unicode text, and the zeros of UTF-16. */
    uint8_t ascii[LONGEST_WORD];
    pc_object plain = {PC_STRING, 0, .bytes = ascii};
    if (address->length > 2 * LONGEST_WORD) return false;
    for (uint32_t i = 0; i < address->length && plain.length < LONGEST_WORD; i++)
        if (address->bytes[i] && address->bytes[i] < 0x80) ascii[plain.length++] = address->bytes[i];
    return pc_is_listed(STANDARD_NAMESPACES, &plain);
}

static const pc_object *namespace_of(const pc_object *object) {
    const pc_object *space = pc_dict_of(object);
    return space && space->length ? space : NULL;
}

/* The type that a type is mapped to. Its name is null if there is none. */
static typed mapped(pc_file *file, const pc_object *role_map, typed from) {
    const pc_object *name = from.name, *own_map = pc_get(file, from.space, "RoleMapNS");
    pc_values target = pc_one_or_many(file, pc_dict_lookup(own_map, name->bytes, name->length));
    /* Writers repeat their maps in the RoleMap for older readers, and some have them only there. */
    if (!target.count && !(from.space && pc_is_listed(STANDARD_ROLES, name)))
        target = (pc_values){pc_dict_lookup(role_map, name->bytes, name->length), 1};
    name = target.count ? pc_resolve(file, target.items) : NULL;
    if (pc_type_of(name) != PC_NAME || !name->length) return (typed){0};
    return (typed){name, target.count > 1 ? namespace_of(pc_resolve(file, &target.items[1])) : NULL};
}

/* Adds a type to a set, by a 64-bit FNV-1a hash. False if it was there. */
static bool meet(pc_budget *budget, pc_map *met, typed type) {
    uint64_t hash = 0xCBF29CE484222325u ^ (uintptr_t)type.space;
    for (uint32_t i = 0; i < type.name->length; i++) hash = (hash ^ type.name->bytes[i]) * 0x100000001B3u;
    hash += !hash;
    return pc_tick(budget, type.name->length + 1) && !pc_map_get(met, hash) && pc_map_put(budget, met, hash, met);
}

const pc_object *pc_map_role(pc_file *file, const pc_object *root, const pc_object *type, const pc_object *space,
                             uint64_t *steps) {
    pc_budget *budget = pc_file_budget(file);
    const pc_object *role_map = pc_get(file, root, "RoleMap");
    typed role = {type, namespace_of(space)}, next = mapped(file, role_map, role);
    if (!next.name) return type;
    pc_map met = {0};
    for (meet(budget, &met, role); next.name && meet(budget, &met, next); next = mapped(file, role_map, role)) {
        role = next;
        *steps += 1 + role.name->length / BYTES_PER_STEP;
        if (*steps > budget->limits.max_objects) break;
        if (pc_is_listed(STANDARD_ROLES, role.name) && (!role.space || is_standard_namespace(file, role.space))) break;
    }
    pc_map_free(budget, &met);
    return role.name;
}
