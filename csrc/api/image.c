#include "image/image.h"
#include "api/engine.h"

pc_status pc_image_describe(pc_document *doc, double seconds, const pc_image_source *source, pc_image_info *info,
                            pc_bytes *coded) {
    if (!pc_engine_begin(doc, seconds)) return doc->budget.status;
    pc_image image;
    if (pc_image_open(&image, doc->file, source) && image.info.coding != PC_CODING_NONE && pc_image_read_data(&image))
        pc_buffer_append(&doc->budget, &doc->output, image.data.items, image.data.count);
    *info = image.info;
    *coded = (pc_bytes){doc->output.items, doc->output.count};
    pc_image_close(&image);
    return doc->budget.status;
}

pc_status pc_image_decode(pc_document *doc, double seconds, const pc_image_source *source, const pc_raster *samples,
                          const pc_raster *mask, pc_raster *pixels) {
    if (!pc_engine_begin(doc, seconds)) return doc->budget.status;
    pc_image image;
    if (pc_image_open(&image, doc->file, source) && (samples || pc_image_read_data(&image)))
        pc_image_pixels(&image, samples, mask, &doc->output, pixels);
    pc_image_close(&image);
    return doc->budget.status;
}
