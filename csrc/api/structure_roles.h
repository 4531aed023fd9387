/* The roles of structure elements: their types, after the role maps (ISO 32000-2, 14.7.3 and 14.8.6). */
#ifndef PC_API_STRUCTURE_ROLES_H
#define PC_API_STRUCTURE_ROLES_H

#include "document/document.h"

/* Follows the role maps, which apply even to a standard name, until they give a standard one. `root` is the tree's, and
 * `type` and `space` are an element's resolved S and NS. Returns a name, and adds the maps' steps to `*steps`. */
const pc_object *pc_map_role(pc_file *file, const pc_object *root, const pc_object *type, const pc_object *space,
                             uint64_t *steps);
/* Whether `list`, which has a space around each of its words, has the name. */
bool pc_is_listed(const char *list, const pc_object *name);

/* The items of an array; or the value alone, which many keys allow in place of an array of one. */
typedef struct {
    const pc_object *items;
    uint32_t count;
} pc_values;

PC_INLINE pc_values pc_one_or_many(pc_file *file, const pc_object *value) {
    const pc_object *found = pc_resolve(file, value);
    if (pc_type_of(found) == PC_ARRAY) return (pc_values){found->items, found->length};
    return (pc_values){value, pc_type_of(found) != PC_NULL};
}

#endif
