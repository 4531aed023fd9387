/* The PostScript calculator of type 4 functions (ISO 32000-2, 7.10.5). It has no loops, so a program runs each of its
 * steps at most once. */
#ifndef PC_COLOR_CALCULATOR_H
#define PC_COLOR_CALCULATOR_H

#include "base/arena.h"

typedef struct pc_program pc_program;

/* Compiles a program. Null if the source is no program, or an absurdly long one. */
const pc_program *pc_program_compile(pc_arena *arena, pc_bytes source);
/* Runs a program. It cannot fail: a stack underflow reads zeros, and an overflow loses what is pushed. */
void pc_program_run(const pc_program *program, const double *in, size_t inputs, double *out, size_t outputs);

#endif
