/* Where each object lies. The table is sparse, so its size follows the entries made and not the numbers they bear. */
#ifndef PC_DOCUMENT_TABLE_H
#define PC_DOCUMENT_TABLE_H

#include "base/arena.h"
#include "base/map.h"
#include "base/vector.h"

typedef enum { PC_UNLISTED, PC_FREED, PC_IN_FILE, PC_IN_OBJECT_STREAM } pc_location_kind;

typedef struct {
    uint64_t offset;     /* of the object; or of its object stream, 0 if that must be looked up */
    uint32_t container;  /* the number of the object stream */
    uint32_t index : 30; /* within the object stream */
    uint32_t kind : 2;
} pc_location;

enum { PC_LARGEST_INDEX = (1 << 30) - 1, PC_TABLE_BLOCK = 32 };

/* Ready for use once the arena's budget is set and the rest is zero. */
typedef struct {
    pc_arena arena;
    pc_map blocks;           /* of PC_TABLE_BLOCK locations each */
    pc_location *last_block; /* that was written to */
    uint64_t last_key;
    uint32_t count;
} pc_table;

typedef PC_VECTOR(uint32_t) pc_numbers;

pc_location pc_table_get(const pc_table *table, uint32_t number);
/* The place of an object that is about to be listed. Null, with the call stopped, on failure. */
pc_location *pc_table_slot(pc_table *table, uint32_t number);
/* The numbers of the objects in use, in rising order. */
bool pc_table_numbers(const pc_table *table, pc_numbers *numbers);
/* Frees everything; the table can be used again. */
void pc_table_clear(pc_table *table);

#endif
