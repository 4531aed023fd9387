/* Colour spaces (ISO 32000-2, 8.6), as far as giving each colour in RGB. */
#ifndef PC_COLOR_COLOR_H
#define PC_COLOR_COLOR_H

#include "base/arena.h"
#include "document/document.h"

enum { PC_MOST_COMPONENTS = 32 };

typedef struct pc_color_space pc_color_space;

typedef enum {
    PC_COLOR_GRAY,
    PC_COLOR_RGB,
    PC_COLOR_CMYK,
    PC_COLOR_LAB,
    PC_COLOR_INDEXED,
    PC_COLOR_INKS /* Separation and DeviceN */
} pc_color_family;

/* Gray, RGB or CMYK for 1, 3 or 4 components; otherwise null. */
const pc_color_space *pc_device_space(size_t components);
/* `definition` is a resolved name or array. A name that is no family is looked up in `resources`. The result lives in
 * `arena` and may point to objects. Null for a pattern, or a space that cannot be read. */
const pc_color_space *pc_color_space_load(pc_file *file, pc_arena *arena, const pc_object *definition,
                                          const pc_object *resources);
size_t pc_color_space_components(const pc_color_space *space);
pc_color_family pc_color_space_family(const pc_color_space *space);
/* The least and the greatest value of a component, in a space that is not indexed. */
void pc_color_range(const pc_color_space *space, size_t component, double range[2]);
/* The colour that selecting the space sets. */
void pc_color_initial(const pc_color_space *space, float *components);
/* Converts a colour to RGB, each channel from 0 to 1. */
void pc_color_to_rgb(const pc_color_space *space, const float *components, float rgb[3]);

/* Reads sample `index` from an array of samples of up to 32 bits each, packed with the high bit first. */
PC_INLINE uint32_t pc_sample_at(const uint8_t *data, size_t index, unsigned bits) {
    if (bits == 8) return data[index];
    size_t start = index * bits, end = start + bits;
    uint64_t window = 0;
    for (size_t byte = start / 8; byte < (end + 7) / 8; byte++) window = window << 8 | data[byte];
    return (uint32_t)(window >> (-end & 7) & (((uint64_t)1 << bits) - 1));
}

#endif
