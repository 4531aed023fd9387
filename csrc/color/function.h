/* PDF functions (ISO 32000-2, 7.10), which turn the tints of spot colours into another space. */
#ifndef PC_COLOR_FUNCTION_H
#define PC_COLOR_FUNCTION_H

#include "color/color.h"

typedef struct pc_function pc_function;

/* Loads a function. Null unless `definition` is a readable one with this many inputs and at least this many outputs.
 * Neither count exceeds PC_MOST_COMPONENTS. */
const pc_function *pc_function_load(pc_file *file, pc_arena *arena, const pc_object *definition, size_t inputs,
                                    size_t outputs);
/* Evaluates the function, in a bounded time that it charges to the budget. */
void pc_function_apply(const pc_function *function, const float *in, float *out);

/* Clamps a value to the range. NaN becomes `low`. */
PC_INLINE double pc_clamp(double value, double low, double high) {
    return value > low ? PC_MIN(value, high) : low;
}

#endif
