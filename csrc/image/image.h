/* Images (ISO 32000-2, 8.9): what their dictionaries say, and their samples as pixels. */
#ifndef PC_IMAGE_IMAGE_H
#define PC_IMAGE_IMAGE_H

#include "color/color.h"

typedef struct {
    pc_file *file;
    pc_arena arena;
    const pc_object *dict; /* a stream, or the dictionary of an inline image */
    pc_bytes inline_data;
    pc_buffer data;              /* as far as the engine decodes it */
    const pc_color_space *space; /* null if the image names none that can be read */
    const pc_object *decode;     /* may be null */
    const pc_object *color_key;  /* may be null */
    const pc_object *matte;      /* the colour that the soft mask was blended with; may be null */
    unsigned bits;               /* of a component */
    size_t row_size;             /* in `data` */
    uint8_t blank;               /* what stands in for bytes that `data` lacks */
    bool mask_is_stencil;
    bool is_premultiplied; /* blended with `matte`, or else with zeros */
    pc_image_info info;
} pc_image;

/* Reads the dictionary. False, with the call stopped, on failure. Either way, pc_image_close follows. */
bool pc_image_open(pc_image *image, pc_file *file, const pc_image_source *source);
/* Fills `data`, and what the filters' parameters say in `info`. */
bool pc_image_read_data(pc_image *image);
void pc_image_close(pc_image *image);

/* As pc_image_decode in pdfcore.h; needs `data` unless it has `samples`. The pixels are stored in `out`, which starts
 * empty. */
bool pc_image_pixels(const pc_image *image, const pc_raster *samples, const pc_raster *mask, pc_buffer *out,
                     pc_raster *pixels);
/* True for a gray or bilevel image with pixels enough for a scan. It reads only dictionaries. */
bool pc_is_large_gray_image(pc_file *file, const pc_object *image);

#endif
