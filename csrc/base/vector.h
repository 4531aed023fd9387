/* Growable arrays on the budget's heap. A zeroed vector is empty. Whatever can fail returns false and stops the call.
 */
#ifndef PC_BASE_VECTOR_H
#define PC_BASE_VECTOR_H

#include <string.h>

#include "base/budget.h"

#define PC_VECTOR(type)                                                                                                \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    }

/* One past the last item. An empty vector may have no array, and C allows no sum with a null pointer. */
#define PC_END(vector) ((vector).count ? (vector).items + (vector).count : (vector).items)

typedef PC_VECTOR(uint8_t) pc_buffer;

/* Returns the array, moved and with `*capacity` raised; or as it was, on failure. */
void *pc_vector_grow(pc_budget *budget, void *items, size_t item_size, size_t count, size_t *capacity, size_t extra);

/* Makes room for `extra` more items. */
#define pc_vector_reserve(budget, vector, extra)                                                                       \
    (PC_LIKELY((vector)->capacity - (vector)->count >= (size_t)(extra)) ||                                             \
     ((vector)->items = pc_vector_grow(budget, (vector)->items, sizeof *(vector)->items, (vector)->count,              \
                                       &(vector)->capacity, extra),                                                    \
      (vector)->capacity - (vector)->count >= (size_t)(extra)))

/* Appends a value. It is the last argument, so that it can be a compound literal. */
#define pc_vector_push(budget, vector, ...)                                                                            \
    pc_vector_pushed(pc_vector_reserve(budget, vector, 1) &&                                                           \
                     ((vector)->items[(vector)->count] = (__VA_ARGS__), ++(vector)->count))

/* Lets a caller ignore the outcome of a push without a warning. */
PC_INLINE bool pc_vector_pushed(bool pushed) {
    return pushed;
}

#define pc_vector_free(budget, vector)                                                                                 \
    (pc_release(budget, (vector)->items, (vector)->capacity * sizeof *(vector)->items), (vector)->items = NULL,        \
     (void)((vector)->count = (vector)->capacity = 0))

/* Empties a vector for reuse, but frees it if it holds more than `kept` bytes. */
#define pc_vector_recycle(budget, vector, kept)                                                                        \
    ((vector)->capacity * sizeof *(vector)->items > (kept) ? pc_vector_free(budget, vector)                            \
                                                           : (void)((vector)->count = 0))

PC_INLINE bool pc_buffer_append(pc_budget *budget, pc_buffer *buffer, const void *data, size_t size) {
    if (!pc_vector_reserve(budget, buffer, size)) return false;
    if (size) memcpy(buffer->items + buffer->count, data, size);
    buffer->count += size;
    return true;
}

#endif
