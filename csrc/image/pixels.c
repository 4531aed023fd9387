/* Samples to gray or RGB pixels, through the Decode array, the colour space and the masks. */
#include "image/image.h"

enum {
    LEVELS = 256,
    WORK_PER_PIXEL = 4,
    /* A mask with this many times the image's pixels carries the picture, as the text layer of a compressed scan does,
     * so the result takes the mask's size. */
    DETAILED_MASK = 4
};

typedef struct {
    const pc_image *image;
    const pc_color_space *space;
    pc_bytes data;
    size_t width, height, row_size;
    size_t components, stride; /* samples that give a pixel's colour, and that lie between pixels */
    unsigned bits;
    size_t colors; /* channels of the result, without alpha */
    bool has_key, has_matte;
    double decode[2 * PC_MOST_COMPONENTS], key[2 * PC_MOST_COMPONENTS];
    float matte[3];
    /* Where each channel depends on one sample of up to 8 bits, its level for each value of that sample. */
    bool has_levels;
    uint8_t levels[LEVELS][3];
} converter;

static uint8_t to_level(double share) {
    return (uint8_t)(PC_MAX(0, PC_MIN(share, 1)) * (LEVELS - 1) + 0.5);
}

static void convert_color(const converter *c, const uint32_t *samples, uint8_t rgb[3]) {
    float components[PC_MOST_COMPONENTS] = {0}, shares[3];
    double top = (1 << c->bits) - 1;
    for (size_t i = 0; i < c->components; i++)
        components[i] = (float)(c->decode[2 * i] + samples[i] / top * (c->decode[2 * i + 1] - c->decode[2 * i]));
    pc_color_to_rgb(c->space, components, shares);
    for (int i = 0; i < 3; i++) rgb[i] = to_level(shares[i]);
}

static void choose_samples(converter *c, const pc_raster *decoded) {
    const pc_image *image = c->image;
    c->space = image->space;
    if (!decoded) {
        c->data = (pc_bytes){image->data.items, image->data.count};
        c->width = image->info.width;
        c->height = image->info.height;
        c->row_size = image->row_size;
        c->bits = image->bits;
        c->stride = pc_color_space_components(c->space);
        return;
    }
    c->data = decoded->bytes;
    c->width = decoded->width;
    c->height = decoded->height;
    c->row_size = c->width * decoded->channels;
    c->bits = 8;
    c->stride = decoded->channels;
    /* The coded data knows better than the dictionary how many components it has. */
    if (image->info.components != decoded->channels) c->space = pc_device_space(decoded->channels);
}

static void read_matte(converter *c) {
    double numbers[PC_MOST_COMPONENTS];
    float components[PC_MOST_COMPONENTS] = {0};
    c->has_matte = pc_read_numbers(c->image->file, c->image->matte, numbers, c->components);
    for (size_t i = 0; c->has_matte && i < c->components; i++) components[i] = (float)numbers[i];
    c->has_matte |= c->image->is_premultiplied;
    pc_color_to_rgb(c->space, components, c->matte);
}

/* The palette index that the greatest sample stands for. Decoders widen short samples to a byte: that of JBIG2
 * stretches them, and that of JPEG 2000 shifts them. */
static double greatest_index(const converter *c) {
    double top = (1 << c->bits) - 1;
    if (c->image->info.coding == PC_CODING_JBIG2) return 1;
    return c->image->bits < c->bits ? top / (1 << (c->bits - c->image->bits)) : top;
}

static void prepare_colors(converter *c) {
    pc_color_family family = pc_color_space_family(c->space);
    c->components = pc_color_space_components(c->space);
    c->colors = family == PC_COLOR_GRAY ? 1 : 3;
    for (size_t i = 0; i < c->components; i++) pc_color_range(c->space, i, &c->decode[2 * i]);
    if (family == PC_COLOR_INDEXED) c->decode[1] = greatest_index(c);
    pc_read_numbers(c->image->file, c->image->decode, c->decode, 2 * c->components);
    c->has_key = pc_read_numbers(c->image->file, c->image->color_key, c->key, 2 * c->components);
    read_matte(c);
    c->has_levels = c->bits <= 8 && (c->components == 1 || family == PC_COLOR_RGB);
    for (uint32_t value = 0; c->has_levels && value < 1u << c->bits; value++)
        convert_color(c, (uint32_t[PC_MOST_COMPONENTS]){value, value, value}, c->levels[value]);
}

/* The row's bytes; if the data ends early, a copy in `spare` that is filled up. */
static const uint8_t *find_row(const converter *c, size_t y, uint8_t *spare, size_t size) {
    size_t start = PC_MIN(y * c->row_size, c->data.size), present = PC_MIN(c->row_size, c->data.size - start);
    if (present >= size) return c->data.data + start;
    memset(spare, c->image->blank, size);
    return present ? memcpy(spare, c->data.data + start, present) : spare;
}

static bool is_keyed_out(const converter *c, const uint32_t *samples) {
    for (size_t i = 0; i < c->components; i++)
        if (samples[i] < c->key[2 * i] || samples[i] > c->key[2 * i + 1]) return false;
    return true;
}

/* Writes the colours, and the alpha that a colour key gives. */
static void convert_row(const converter *c, const uint8_t *row, const pc_raster *result, uint8_t *out) {
    uint32_t samples[PC_MOST_COMPONENTS] = {0};
    uint8_t rgb[3] = {0};
    bool scaled = result->width != c->width;
    for (size_t x = 0; x < result->width; x++, out += result->channels) {
        size_t first = (scaled ? x * c->width / result->width : x) * c->stride;
        bool changed = x == 0;
        for (size_t i = 0; i < c->components; i++) {
            uint32_t sample = pc_sample_at(row, first + i, c->bits);
            changed |= sample != samples[i];
            samples[i] = sample;
        }
        if (changed && c->has_levels) {
            for (size_t i = 0; i < c->colors; i++) rgb[i] = c->levels[samples[c->components == 1 ? 0 : i]][i];
        } else if (changed) {
            if (pc_stopped(c->image->arena.budget)) return;
            convert_color(c, samples, rgb);
        }
        for (size_t i = 0; i < c->colors; i++) out[i] = rgb[i];
        if (c->has_key) out[c->colors] = is_keyed_out(c, samples) ? 0 : LEVELS - 1;
    }
}

static void mask_row(const converter *c, const pc_raster *mask, size_t y, const pc_raster *result, uint8_t *out) {
    const uint8_t *row = mask->bytes.data + y * mask->height / result->height * mask->width * mask->channels;
    for (size_t x = 0; x < result->width; x++, out += result->channels) {
        uint8_t level = row[x * mask->width / result->width * mask->channels];
        uint8_t alpha = out[c->colors] = c->image->mask_is_stencil ? (uint8_t)~level : level;
        for (size_t i = 0; c->has_matte && alpha && i < c->colors; i++)
            out[i] = to_level(c->matte[i] + (out[i] - c->matte[i] * (LEVELS - 1)) / alpha);
    }
}

static bool is_whole(const pc_raster *raster) {
    return !raster || (raster->bytes.size && raster->width && raster->channels &&
                       raster->bytes.size / raster->width / raster->channels == raster->height && raster->height);
}

bool pc_image_pixels(const pc_image *image, const pc_raster *samples, const pc_raster *mask, pc_buffer *out,
                     pc_raster *pixels) {
    pc_budget *budget = image->arena.budget;
    converter c = {.image = image};
    choose_samples(&c, samples);
    if (!c.space || !c.stride || !c.data.size || !is_whole(samples) || !is_whole(mask))
        return pc_fail(budget, PC_ERROR_FORMAT, "the image has no samples that can be read");
    if (c.data.size < c.row_size * c.height) pc_warn_lost(budget, "damaged_image", "an image's data ends early");
    prepare_colors(&c);

    *pixels = (pc_raster){(uint32_t)c.width, (uint32_t)c.height, (uint32_t)c.colors + (mask || c.has_key), {0}};
    if (mask && (size_t)mask->width * mask->height > DETAILED_MASK * c.width * c.height) {
        pixels->width = mask->width;
        pixels->height = mask->height;
    }
    size_t out_row = (size_t)pixels->width * pixels->channels, in_row = (c.width * c.stride * c.bits + 7) / 8;
    size_t size = out_row * pixels->height;
    if (!pc_vector_reserve(budget, out, size + in_row)) return false;
    for (size_t y = 0; y < pixels->height && pc_tick(budget, pixels->width * WORK_PER_PIXEL); y++) {
        uint8_t *row = out->items + y * out_row;
        convert_row(&c, find_row(&c, y * c.height / pixels->height, out->items + size, in_row), pixels, row);
        if (mask && !pc_stopped(budget)) mask_row(&c, mask, y, pixels, row);
    }
    out->count = size;
    pixels->bytes = (pc_bytes){out->items, size};
    return !pc_stopped(budget);
}
