/* The colour operators (ISO 32000-2, 8.6.8). Equal colours share one place in the drawing. */
#include "content/state.h"

enum { STEPS = 10000 };       /* four decimals: finer than any writer's colours, and free of float noise */
enum { WORK_PER_COLOR = 32 }; /* a tint function counts its own */

static int32_t color_index(pc_interpreter *in, const float rgb[3]) {
    uint64_t key = 1, steps[3];
    for (int i = 0; i < 3; i++) {
        steps[i] = rgb[i] > 0 ? (uint64_t)(PC_MIN(rgb[i], 1) * STEPS + 0.5f) : 0;
        key = key << 16 | steps[i];
    }
    uintptr_t place = (uintptr_t)pc_map_get(&in->color_indexes, key);
    if (place) return (int32_t)place - 1;
    pc_color color = {(float)steps[0] / STEPS, (float)steps[1] / STEPS, (float)steps[2] / STEPS};
    if (!pc_vector_push(in->budget, &in->drawing.colors, color)) return -1;
    pc_map_put(in->budget, &in->color_indexes, key, (void *)in->drawing.colors.count);
    return (int32_t)in->drawing.colors.count - 1;
}

PC_INLINE uint32_t level_of(float component) {
    return component > 0 ? (uint32_t)(PC_MIN(component, 1) * 255 + 0.5f) : 0;
}

/* `rgb` may lie outside its range, and is not read for a pattern. */
PC_INLINE void set_rgb(pc_interpreter *in, pc_paint *paint, const float rgb[3]) {
    int32_t color = paint->space && in->parts & PC_READ_COLORS ? color_index(in, rgb) : -1;
    uint32_t rounded =
        paint->space ? level_of(rgb[0]) << 16 | level_of(rgb[1]) << 8 | level_of(rgb[2]) : PC_UNKNOWN_COLOR;
    if (color != paint->color || rounded != paint->rgb) in->pen.valid = false;
    paint->color = color;
    paint->rgb = rounded;
}

static void set_color(pc_interpreter *in, pc_paint *paint, const float *components) {
    float rgb[3];
    if (paint->space) pc_color_to_rgb(paint->space, components, rgb);
    set_rgb(in, paint, rgb);
}

static void set_color_from_operands(pc_interpreter *in, pc_paint *paint) {
    float components[PC_MOST_COMPONENTS];
    size_t count = paint->space ? pc_color_space_components(paint->space) : 0;
    const pc_operand *n = pc_number_operands(in, count);
    if (!n || !pc_tick(in->budget, WORK_PER_COLOR)) return;
    for (size_t i = 0; i < count; i++) components[i] = (float)n[i].number;
    set_color(in, paint, components);
}

static const pc_color_space *named_space(pc_interpreter *in, const pc_operand *name) {
    static const struct {
        const char *name;
        size_t components;
    } devices[] = {{"DeviceGray", 1}, {"DeviceRGB", 3}, {"DeviceCMYK", 4}};
    for (size_t i = 0; i < PC_COUNT(devices); i++)
        if (name->length == strlen(devices[i].name) && memcmp(name->bytes, devices[i].name, name->length) == 0)
            return pc_device_space(devices[i].components);
    const pc_object *definition = pc_resolve(in->file, pc_find_resource(in, "ColorSpace", name));
    if (!definition) return NULL;
    uint64_t key = (uintptr_t)definition | PC_LOADED_COLOR_SPACE;
    const pc_color_space **space = pc_map_get(&in->loaded, key);
    if (!space && (space = pc_arena_take(&in->arena, sizeof *space))) {
        *space = pc_color_space_load(in->file, &in->arena, definition, in->scope->resources);
        pc_map_put(in->budget, &in->loaded, key, space);
    }
    return space ? *space : NULL;
}

static void set_space(pc_interpreter *in, pc_paint *paint) {
    const pc_operand *name = pc_operand_at(in, 1, PC_OPERAND_NAME);
    if (!name) return;
    float components[PC_MOST_COMPONENTS];
    pc_resource_memo *memo;
    if (!pc_recall(in, in->memos.spaces, name, &memo)) memo->value = named_space(in, name);
    if ((paint->space = memo->value)) pc_color_initial(paint->space, components);
    set_color(in, paint, components);
}

/* The fast path for g and rg, which some writers repeat for each word. */
PC_INLINE void set_device_color(pc_interpreter *in, pc_paint *paint, size_t count) {
    const pc_operand *n = pc_number_operands(in, count);
    paint->space = pc_device_space(count);
    if (!n || !pc_tick(in->budget, WORK_PER_COLOR)) return;
    set_rgb(in, paint, (float[]){(float)n[0].number, (float)n[count / 2].number, (float)n[count - 1].number});
}

void pc_color_operator(pc_interpreter *in, uint32_t code) {
    enum { LOWER_CASE = 0x20 };
    pc_paint *paint = code & LOWER_CASE ? &in->graphics.fill : &in->graphics.stroke;
    switch (code) {
    case PC_OP2('c', 's'):
    case PC_OP2('C', 'S'): set_space(in, paint); return;
    case PC_OP1('g'):
    case PC_OP1('G'): set_device_color(in, paint, 1); return;
    case PC_OP2('r', 'g'):
    case PC_OP2('R', 'G'): set_device_color(in, paint, 3); return;
    case PC_OP1('k'):
    case PC_OP1('K'): paint->space = pc_device_space(4); break;
    default: break;
    }
    set_color_from_operands(in, paint);
}

void pc_reset_paints(pc_interpreter *in) {
    int32_t black = in->parts & PC_READ_COLORS ? color_index(in, (float[3]){0}) : -1;
    in->graphics.fill = in->graphics.stroke = (pc_paint){pc_device_space(1), black, .alpha = 1};
}
