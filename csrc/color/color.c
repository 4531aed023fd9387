/* Calibrated spaces and ICC profiles count as the device space with as many components: no colour is managed. */
#include "color/color.h"

#include "color/function.h"

enum { DEEPEST_SPACE = 8, MOST_PALETTE_ENTRIES = 256 };

struct pc_color_space {
    pc_color_family family;
    size_t components;
    const pc_color_space *base;   /* of a palette, or the alternate of inks; null for inks that have no transform */
    const pc_function *transform; /* from inks to `base` */
    const uint8_t *palette;
    size_t palette_entries;
    double lab_range[4];
};

static const pc_color_space GRAY = {.family = PC_COLOR_GRAY, .components = 1};
static const pc_color_space RGB = {.family = PC_COLOR_RGB, .components = 3};
static const pc_color_space CMYK = {.family = PC_COLOR_CMYK, .components = 4};

const pc_color_space *pc_device_space(size_t components) {
    return components == 1 ? &GRAY : components == 3 ? &RGB : components == 4 ? &CMYK : NULL;
}

/* ---- Loading. ---- */

typedef struct {
    pc_file *file;
    pc_arena *arena;
    const pc_object *resources;
} loader;

static const pc_color_space *load_space(const loader *from, const pc_object *definition, int depth);

static const pc_color_space *keep(const loader *from, pc_color_space space) {
    return pc_arena_copy(from->arena, &space, sizeof space);
}

static const pc_color_space *device_space_named(const pc_object *name) {
    static const struct {
        char name[11];
        uint8_t components;
    } families[] = {{"DeviceGray", 1}, {"DeviceRGB", 3}, {"DeviceCMYK", 4},
                    {"CalGray", 1},    {"CalRGB", 3},    {"CalCMYK", 4}};
    for (size_t i = 0; i < PC_COUNT(families); i++)
        if (pc_is_name(name, families[i].name)) return pc_device_space(families[i].components);
    return NULL;
}

static const pc_color_space *load_named(const loader *from, const pc_object *name, int depth) {
    const pc_object *spaces = pc_get(from->file, from->resources, "ColorSpace");
    const pc_object *definition = pc_resolve(from->file, pc_dict_lookup(spaces, name->bytes, name->length));
    if (definition) return load_space(from, definition, depth);
    /* The short names of inline images. */
    return pc_is_name(name, "G") ? &GRAY : pc_is_name(name, "RGB") ? &RGB : pc_is_name(name, "CMYK") ? &CMYK : NULL;
}

static const pc_color_space *load_icc(const loader *from, const pc_object *profile, int depth) {
    size_t components = (size_t)pc_integer(pc_get(from->file, profile, "N"), 0);
    const pc_color_space *alternate = load_space(from, pc_get(from->file, profile, "Alternate"), depth);
    const pc_color_space *device = pc_device_space(components);
    return alternate && (alternate->components == components || !device) ? alternate : device;
}

static const pc_color_space *load_lab(const loader *from, const pc_object *dict) {
    pc_color_space space = {.family = PC_COLOR_LAB, .components = 3, .lab_range = {-100, 100, -100, 100}};
    pc_read_numbers(from->file, pc_get(from->file, dict, "Range"), space.lab_range, PC_COUNT(space.lab_range));
    return keep(from, space);
}

static const pc_color_space *load_indexed(const loader *from, const pc_object *array, int depth) {
    const pc_color_space *base = load_space(from, pc_at(from->file, array, 1), depth);
    int64_t last = pc_integer(pc_at(from->file, array, 2), -1);
    if (!base || last < 0) return NULL;
    size_t entries = (size_t)PC_MIN(last + 1, MOST_PALETTE_ENTRIES), size = entries * base->components;
    uint8_t *palette = pc_arena_zeroed(from->arena, size); /* what a short table leaves out stays zero */
    if (!palette) return NULL;

    const pc_object *table = pc_at(from->file, array, 3);
    pc_buffer data = {0};
    if (pc_type_of(table) == PC_STRING)
        memcpy(palette, table->bytes, PC_MIN(size, table->length));
    else if (pc_stream_read_start(from->file, table, size, &data) && data.count)
        memcpy(palette, data.items, PC_MIN(size, data.count));
    else
        palette = NULL;
    pc_vector_free(from->arena->budget, &data);
    pc_color_space space = {PC_COLOR_INDEXED, 1, .base = base, .palette = palette, .palette_entries = entries};
    return palette ? keep(from, space) : NULL;
}

/* Separation and DeviceN. */
static const pc_color_space *load_inks(const loader *from, const pc_object *array, size_t inks, int depth) {
    if (inks == 0 || inks > PC_MOST_COMPONENTS) return NULL;
    pc_color_space space = {.family = PC_COLOR_INKS, .components = inks};
    const pc_color_space *alternate = load_space(from, pc_at(from->file, array, 2), depth);
    if (alternate)
        space.transform =
            pc_function_load(from->file, from->arena, pc_at(from->file, array, 3), inks, alternate->components);
    if (space.transform)
        space.base = alternate;
    else
        pc_warn(from->arena->budget, "bad_color_space", "a spot colour cannot be read, and is given as grey");
    return keep(from, space);
}

static const pc_color_space *load_space(const loader *from, const pc_object *definition, int depth) {
    if (depth++ > DEEPEST_SPACE) return NULL;
    const pc_object *family = pc_type_of(definition) == PC_ARRAY ? pc_at(from->file, definition, 0) : definition;
    if (pc_type_of(family) != PC_NAME || pc_is_name(family, "Pattern")) return NULL;
    const pc_color_space *device = device_space_named(family);
    if (device) return device;
    if (pc_array_length(definition) < 2) return load_named(from, family, depth);

    const pc_object *argument = pc_at(from->file, definition, 1);
    if (pc_is_name(family, "ICCBased")) return load_icc(from, argument, depth);
    if (pc_is_name(family, "Lab")) return load_lab(from, argument);
    if (pc_is_name(family, "Indexed") || pc_is_name(family, "I")) return load_indexed(from, definition, depth);
    if (pc_is_name(family, "Separation")) return load_inks(from, definition, 1, depth);
    if (pc_is_name(family, "DeviceN")) return load_inks(from, definition, pc_array_length(argument), depth);
    return NULL;
}

const pc_color_space *pc_color_space_load(pc_file *file, pc_arena *arena, const pc_object *definition,
                                          const pc_object *resources) {
    return load_space(&(loader){file, arena, resources}, definition, 0);
}

/* ---- Colours. ---- */

size_t pc_color_space_components(const pc_color_space *space) {
    return space->components;
}

pc_color_family pc_color_space_family(const pc_color_space *space) {
    return space->family;
}

void pc_color_range(const pc_color_space *space, size_t component, double range[2]) {
    bool is_lab = space->family == PC_COLOR_LAB;
    range[0] = is_lab && component ? space->lab_range[2 * component - 2] : 0;
    range[1] = !is_lab ? 1 : component ? space->lab_range[2 * component - 1] : 100;
}

void pc_color_initial(const pc_color_space *space, float *components) {
    for (size_t i = 0; i < space->components; i++) components[i] = space->family == PC_COLOR_INKS;
    if (space->family == PC_COLOR_CMYK) components[3] = 1;
}

static float unit(double value) {
    return (float)pc_clamp(value, 0, 1);
}

static double lab_to_linear(double value) {
    return value >= 6.0 / 29 ? value * value * value : 108.0 / 841 * (value - 4.0 / 29);
}

/* Converts Lab to sRGB. The space's white becomes sRGB's, whatever its WhitePoint. */
static void lab_to_rgb(const pc_color_space *space, const float *lab, float rgb[3]) {
    /* From XYZ, in shares of the D50 white, to linear sRGB by the Bradford adaptation. Each row adds up to 1. */
    static const double matrix[3][3] = {
        {3.0217, -1.6169, -0.4048}, {-0.9437, 1.9161, 0.0276}, {0.0694, -0.2290, 1.1596}};
    const double *range = space->lab_range;
    double lightness = (pc_clamp(lab[0], 0, 100) + 16) / 116;
    double x = lab_to_linear(lightness + pc_clamp(lab[1], range[0], range[1]) / 500), y = lab_to_linear(lightness);
    double z = lab_to_linear(lightness - pc_clamp(lab[2], range[2], range[3]) / 200);
    for (int i = 0; i < 3; i++) {
        double linear = matrix[i][0] * x + matrix[i][1] * y + matrix[i][2] * z;
        rgb[i] = unit(linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055);
    }
}

static void indexed_to_rgb(const pc_color_space *space, float index, float rgb[3]) {
    const pc_color_space *base = space->base;
    size_t entry = (size_t)(pc_clamp(index, 0, (double)space->palette_entries - 1) + 0.5);
    float color[PC_MOST_COMPONENTS] = {0};
    for (size_t i = 0; i < base->components; i++) {
        double range[2];
        pc_color_range(base, i, range);
        color[i] = (float)(range[0] + space->palette[entry * base->components + i] * (range[1] - range[0]) / 255);
    }
    pc_color_to_rgb(base, color, rgb);
}

static void inks_to_rgb(const pc_color_space *space, const float *tints, float rgb[3]) {
    if (space->transform) {
        float color[PC_MOST_COMPONENTS];
        pc_function_apply(space->transform, tints, color);
        pc_color_to_rgb(space->base, color, rgb);
        return;
    }
    float paper = 1;
    for (size_t i = 0; i < space->components; i++) paper *= 1 - unit(tints[i]);
    rgb[0] = rgb[1] = rgb[2] = paper;
}

void pc_color_to_rgb(const pc_color_space *space, const float *components, float rgb[3]) {
    switch (space->family) {
    case PC_COLOR_GRAY: rgb[0] = rgb[1] = rgb[2] = unit(components[0]); break;
    case PC_COLOR_RGB:
        for (int i = 0; i < 3; i++) rgb[i] = unit(components[i]);
        break;
    case PC_COLOR_CMYK:
        for (int i = 0; i < 3; i++) rgb[i] = (1 - unit(components[i])) * (1 - unit(components[3]));
        break;
    case PC_COLOR_LAB: lab_to_rgb(space, components, rgb); break;
    case PC_COLOR_INDEXED: indexed_to_rgb(space, components[0], rgb); break;
    case PC_COLOR_INKS: inks_to_rgb(space, components, rgb); break;
    }
}
