#include "base/vector.h"

/* A small array grows in long steps, as a short document spends more on moving arrays than on filling them. */
enum { FIRST_BYTES = 512, SMALL_BYTES = 16 << 10 };

void *pc_vector_grow(pc_budget *budget, void *items, size_t item_size, size_t count, size_t *capacity, size_t extra) {
    size_t most = SIZE_MAX / 4 / item_size; /* past any budget, yet safe to add to and multiply */
    size_t wanted = PC_MAX(count + PC_MIN(extra, most), *capacity * (*capacity * item_size < SMALL_BYTES ? 4 : 2));
    wanted = PC_MAX(wanted, FIRST_BYTES / item_size);
    void *grown = pc_resize(budget, items, *capacity * item_size, wanted * item_size);
    if (!grown) return items;
    *capacity = wanted;
    return grown;
}
