/* Places in the document that outline entries and links lead to (ISO 32000-2, 12.3.2). */
#ifndef PC_DOCUMENT_DESTINATIONS_H
#define PC_DOCUMENT_DESTINATIONS_H

#include "base/arena.h"
#include "base/map.h"
#include "document/document.h"

/* Indexes that are built on first use and last from call to call. Zeroed, it is ready. */
typedef struct {
    pc_map pages; /* by object number: the page's index, plus one */
    pc_map names; /* by the hash of a name */
    pc_arena arena;
    bool has_pages, has_names;
} pc_destinations;

typedef struct {
    int64_t page; /* -1 if there is none */
    double x, y;  /* in the page's frame; NaN where the file leaves it open */
} pc_place;

#define PC_NOWHERE ((pc_place){-1, NAN, NAN})

/* Finds where a destination leads. It is already resolved: a name, a string, an array, or a dictionary with one. */
pc_place pc_find_place(pc_destinations *destinations, pc_file *file, const pc_object *destination);
void pc_destinations_free(pc_destinations *destinations, pc_budget *budget);

/* Resolves a link of a tree. Null, with a warning, if the walk that owns `entered` has been there before. */
const pc_object *pc_enter(pc_file *file, pc_map *entered, const pc_object *link);

#endif
