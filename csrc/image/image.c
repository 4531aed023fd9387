#include "image/image.h"

#include "image/fax.h"
#include "syntax/parser.h"

enum { LONGEST_SIDE = 1 << 24, USUAL_FAX_COLUMNS = 1728, DEEPEST_SAMPLE = 16 };
enum { FEWEST_SCAN_PIXELS = 200000 }; /* half an A5 page at 100 dpi */
enum { PREMULTIPLIED = 2 };           /* a value of SMaskInData */

static bool refuse(const pc_image *image, const char *cause) {
    return pc_fail(image->arena.budget, PC_ERROR_FORMAT, "the image %s", cause);
}

/* Looks up a key of the image. An inline image may use either name, and the short one wins (8.9.7). */
static const pc_object *entry(const pc_image *image, const char *key, const char *short_key) {
    const pc_object *value = image->dict->type == PC_DICT ? pc_get(image->file, image->dict, short_key) : NULL;
    return value ? value : pc_get(image->file, image->dict, key);
}

static const pc_object *parse_inline_dict(pc_image *image, pc_bytes source) {
    pc_budget *budget = image->arena.budget;
    pc_object_stack scratch = {0}, items = {0};
    pc_parser parser = {.lexer = {source.data, source.data + source.size}, .arena = &image->arena, .stack = &scratch};
    for (pc_object item; pc_tick(budget, sizeof item) && pc_parse_object(&parser, &item);)
        if (items.count % 2 || item.type == PC_NAME) pc_vector_push(budget, &items, item);
    pc_object dict = {PC_DICT, (uint32_t)(items.count / 2), .entries = NULL};
    dict.entries = pc_arena_copy(&image->arena, items.items, dict.length * sizeof(pc_entry));
    pc_vector_free(budget, &scratch);
    pc_vector_free(budget, &items);

    const uint8_t *at = parser.lexer.at, *end = parser.lexer.end;
    if (!dict.entries || end - at < 3 || memcmp(at, "ID", 2) != 0) return NULL;
    at += 2 + pc_is_space(at[2]);
    image->inline_data = (pc_bytes){at, (size_t)(end - at)};
    pc_dict_sort(&dict);
    return pc_arena_copy(&image->arena, &dict, sizeof dict);
}

static bool read_size(pc_image *image, uint64_t max_pixels) {
    int64_t width = pc_integer(entry(image, "Width", "W"), 0), height = pc_integer(entry(image, "Height", "H"), 0);
    bool data_has_size = image->info.coding == PC_CODING_JPEG || image->info.coding == PC_CODING_JPEG_2000;
    if (width < 1 || height < 1) return data_has_size || refuse(image, "has no size");
    if (width > LONGEST_SIDE || height > LONGEST_SIDE || (uint64_t)(width * height) > max_pixels)
        return pc_fail(image->arena.budget, PC_LIMIT_PIXELS, "the image has too many pixels");
    image->info.width = (uint32_t)width;
    image->info.height = (uint32_t)height;
    return true;
}

static void read_space(pc_image *image, const pc_object *form, const pc_object *page_resources) {
    if (pc_boolean(entry(image, "ImageMask", "IM"), false)) {
        image->space = pc_device_space(1); /* what a stencil paints is black */
        image->bits = 1;
        return;
    }
    const pc_object *definition = entry(image, "ColorSpace", "CS");
    image->space = pc_color_space_load(image->file, &image->arena, definition, pc_get(image->file, form, "Resources"));
    if (!image->space) image->space = pc_color_space_load(image->file, &image->arena, definition, page_resources);
    int64_t bits = pc_integer(entry(image, "BitsPerComponent", "BPC"), 8);
    image->bits = bits >= 1 && bits <= DEEPEST_SAMPLE ? (unsigned)bits : 8;
}

static void read_mask(pc_image *image) {
    const pc_object *soft = pc_get(image->file, image->dict, "SMask"), *hard = pc_get(image->file, image->dict, "Mask");
    if (pc_type_of(soft) == PC_STREAM) {
        image->info.mask = soft->stream->number;
        image->matte = pc_get(image->file, soft, "Matte");
    } else if (pc_type_of(hard) == PC_STREAM) {
        image->info.mask = hard->stream->number;
        image->mask_is_stencil = true;
    } else if (pc_type_of(hard) == PC_ARRAY) {
        image->color_key = hard;
    }
    int64_t in_data = image->info.mask ? 0 : pc_integer(pc_get(image->file, image->dict, "SMaskInData"), 0);
    image->info.has_alpha_in_data = in_data != 0;
    image->is_premultiplied = in_data == PREMULTIPLIED;
    if (image->is_premultiplied) image->matte = pc_get(image->file, image->dict, "Matte");
}

static bool decode_fax(pc_image *image, const pc_object *parameters) {
    pc_file *file = image->file;
    int64_t columns = pc_integer(pc_get(file, parameters, "Columns"), USUAL_FAX_COLUMNS);
    if (columns < 1 || columns > LONGEST_SIDE) return refuse(image, "has fax rows of an impossible length");
    pc_fax_options options = {.k = pc_integer(pc_get(file, parameters, "K"), 0),
                              .columns = (uint32_t)columns,
                              .rows = image->info.height,
                              .byte_aligned = pc_boolean(pc_get(file, parameters, "EncodedByteAlign"), false),
                              .black_is_1 = pc_boolean(pc_get(file, parameters, "BlackIs1"), false)};
    pc_buffer coded = image->data;
    image->data = (pc_buffer){0};
    pc_fax_decode(image->arena.budget, (pc_bytes){coded.items, coded.count}, &options, &image->data);
    pc_vector_free(image->arena.budget, &coded);
    image->bits = 1;
    image->row_size = ((size_t)columns + 7) / 8;
    image->blank = options.black_is_1 ? 0 : 0xFF;
    return true;
}

static pc_image_coding read_coding(const pc_image *image) {
    const pc_object *filters = entry(image, "Filter", "F");
    for (size_t i = 0; i < PC_MAX(pc_array_length(filters), 1); i++) {
        const pc_object *filter = pc_array_length(filters) ? pc_at(image->file, filters, i) : filters;
        if (pc_is_name(filter, "DCTDecode") || pc_is_name(filter, "DCT")) return PC_CODING_JPEG;
        if (pc_is_name(filter, "JPXDecode")) return PC_CODING_JPEG_2000;
        if (pc_is_name(filter, "JBIG2Decode")) return PC_CODING_JBIG2;
    }
    return PC_CODING_NONE;
}

static bool read_stream(pc_image *image) {
    pc_image_filter left = {0};
    bool read = image->dict->type == PC_STREAM
                    ? pc_stream_read_image(image->file, image->dict, &image->data, &left)
                    : pc_inline_read_image(image->file, image->dict, image->inline_data, &image->data, &left);
    if (!read) return refuse(image, "has data that cannot be decoded");
    if (!left.name) return true;
    if (strcmp(left.name, "CCITTFaxDecode") == 0) return decode_fax(image, left.parameters);
    image->info.jbig2_globals = pc_reference(pc_dict_find(left.parameters, "JBIG2Globals"));
    image->info.color_transform = (int32_t)pc_integer(pc_get(image->file, left.parameters, "ColorTransform"), -1);
    return true;
}

/* Where an image names no space that can be read, the length of its data tells gray from RGB and CMYK. */
static void lay_out_samples(pc_image *image) {
    size_t gray_row = ((size_t)image->info.width * image->bits + 7) / 8;
    if (!image->space) image->space = pc_device_space(image->data.count / image->info.height / gray_row);
    if (!image->space) image->space = pc_device_space(1);
    if (image->row_size) return;
    image->row_size = ((size_t)image->info.width * pc_color_space_components(image->space) * image->bits + 7) / 8;
    image->blank = pc_color_space_family(image->space) <= PC_COLOR_RGB ? 0xFF : 0;
}

static void describe_colors(pc_image *image) {
    pc_image_info *info = &image->info;
    info->components = image->space ? (uint32_t)pc_color_space_components(image->space) : 0;
    info->is_indexed = image->space && pc_color_space_family(image->space) == PC_COLOR_INDEXED;
    info->has_device_colors = !image->color_key && (!image->space || image->space == pc_device_space(info->components));
    info->is_inverted = pc_number(pc_at(image->file, image->decode, 0), 0) == 1;
    for (size_t i = 0; i < PC_MIN(pc_array_length(image->decode), 2 * info->components); i++)
        if (pc_number(pc_at(image->file, image->decode, i), 0) != (double)((i + info->is_inverted) % 2))
            info->has_device_colors = false;
}

bool pc_image_open(pc_image *image, pc_file *file, const pc_image_source *source) {
    *image = (pc_image){.file = file, .arena = {.budget = pc_file_budget(file)}};
    pc_page_source page;
    if (!pc_file_page(file, source->page_index, &page)) return false;
    image->dict = source->object_number ? pc_file_object(file, source->object_number)
                                        : parse_inline_dict(image, source->inline_source);
    if (pc_type_of(image->dict) != (source->object_number ? PC_STREAM : PC_DICT)) return refuse(image, "is missing");
    image->info.coding = read_coding(image);
    if (!read_size(image, source->max_pixels)) return false;
    read_space(image, source->owner ? pc_file_object(file, source->owner) : NULL, page.resources);
    read_mask(image);
    image->decode = entry(image, "Decode", "D");
    describe_colors(image);
    return !pc_stopped(image->arena.budget);
}

bool pc_is_large_gray_image(pc_file *file, const pc_object *image) {
    double pixels = pc_number(pc_get(file, image, "Width"), 0) * pc_number(pc_get(file, image, "Height"), 0);
    if (pixels < FEWEST_SCAN_PIXELS) return false;
    if (pc_integer(pc_get(file, image, "BitsPerComponent"), 0) == 1) return true;
    if (pc_boolean(pc_get(file, image, "ImageMask"), false)) return true;
    const pc_object *space = pc_get(file, image, "ColorSpace"), *family = pc_at(file, space, 0);
    if (pc_is_name(family, "ICCBased")) return pc_integer(pc_get(file, pc_at(file, space, 1), "N"), 0) == 1;
    return pc_is_name(space, "DeviceGray") || pc_is_name(family, "DeviceGray") || pc_is_name(family, "CalGray");
}

bool pc_image_read_data(pc_image *image) {
    if (!read_stream(image)) return false;
    if (image->info.coding == PC_CODING_NONE) lay_out_samples(image);
    return !pc_stopped(image->arena.budget);
}

void pc_image_close(pc_image *image) {
    pc_vector_free(image->arena.budget, &image->data);
    pc_arena_clear(&image->arena);
}
