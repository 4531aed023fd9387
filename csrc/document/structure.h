/* From marked content up to the structure element that holds it (ISO 32000-2, 14.7.5.4). Text does not depend on the
 * tree, so a part of it that is missing gives no warning here. */
#ifndef PC_DOCUMENT_STRUCTURE_H
#define PC_DOCUMENT_STRUCTURE_H

#include "document/document.h"

/* A structure element whose ActualText replaces its content. */
typedef struct {
    const pc_object *text; /* null if there is no such element */
    uint32_t sequences;    /* of marked content, in it and in the elements under it */
} pc_replacement;

/* True if the file has so few objects that reading its tree costs next to nothing. */
bool pc_structure_is_small(const pc_file *file);
/* The array of parent elements, by MCID, for a page or form whose StructParents is `key`; or null. */
const pc_object *pc_structure_parents(pc_file *file, int64_t key);
/* The outermost of the nearest elements around a sequence that has ActualText. */
pc_replacement pc_find_replacement(pc_file *file, const pc_object *parents, uint32_t mcid);

#endif
