/* Colour spaces (ISO 32000-2, 8.6), as far as giving each colour in RGB. */
#ifndef PC_COLOR_COLOR_H
#define PC_COLOR_COLOR_H

#include "base/arena.h"
#include "document/document.h"

enum { PC_MOST_COMPONENTS = 32 };

typedef struct pc_color_space pc_color_space;

/* Gray, RGB or CMYK for 1, 3 or 4 components. */
const pc_color_space *pc_device_space(size_t components);
/* `definition` is a resolved name or array. A name that is no family is looked up in `resources`. The result lives in
 * `arena` and may point to objects. Null for a pattern, or a space that cannot be read. */
const pc_color_space *pc_color_space_load(pc_file *file, pc_arena *arena, const pc_object *definition,
                                          const pc_object *resources);
size_t pc_color_space_components(const pc_color_space *space);
/* The colour that selecting the space sets. */
void pc_color_initial(const pc_color_space *space, float *components);
/* Each of `rgb` runs from 0 to 1. */
void pc_color_to_rgb(const pc_color_space *space, const float *components, float rgb[3]);

#endif
