/* Keeps a page's drawing as it was interpreted, so that reading it with folds needs no second interpretation. */
#include "content/state.h"

/* Each vector of a drawing, as X(name). */
// clang-format off
#define VECTORS(X) \
    X(glyphs) X(shows) X(pens) X(fonts) X(colors) X(shapes) X(points) X(paths) X(steps) X(dashes) X(images) X(inks) \
    X(signs) X(symbols) X(text)
// clang-format on

bool pc_keep_drawing(pc_budget *budget, pc_drawing *kept, const pc_drawing *drawing) {
    enum { SHARE_OF_MEMORY = 64 }; /* of what is free, so that a copy does not make a page pass the limit */
    uint64_t size = 0;
#define MEASURE(name) size += PC_MAX(drawing->name.count, kept->name.capacity) * sizeof *drawing->name.items;
    VECTORS(MEASURE)
    if (size > (budget->limits.max_memory - budget->memory) / SHARE_OF_MEMORY) {
        pc_free_drawing(budget, kept);
        return false;
    }
#define COPY(name)                                                                                                     \
    kept->name.count = 0;                                                                                              \
    if (!pc_vector_reserve(budget, &kept->name, drawing->name.count)) return false;                                    \
    if ((kept->name.count = drawing->name.count))                                                                      \
        memcpy(kept->name.items, drawing->name.items, drawing->name.count * sizeof *drawing->name.items);
    VECTORS(COPY)
    kept->counts = drawing->counts;
    return true;
}

pc_drawing *pc_take_kept_drawing(pc_interpreter *in, pc_drawing *kept) {
    pc_drawing last = in->drawing;
    in->drawing = *kept;
    *kept = last;
    return &in->drawing;
}

void pc_free_drawing(pc_budget *budget, pc_drawing *drawing) {
#define FREE(name) pc_vector_free(budget, &drawing->name);
    VECTORS(FREE)
}
