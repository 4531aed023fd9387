/* The gs operator (ISO 32000-2, 8.4.5). A dictionary is read once for a page, as some writers name one for each word.
 */
#include "content/state.h"

typedef struct {
    float line_width, fill_alpha, stroke_alpha; /* each is NAN if the dictionary leaves it alone */
    uint8_t effects, stated_effects;            /* PC_EFFECT_... */
    const pc_object *font;                      /* an array of a font and a size, or null */
    const pc_object *dict;
} parameters;

static void state_effect(parameters *read, uint8_t effect, const pc_object *entry, bool is_on) {
    read->stated_effects |= entry ? effect : 0;
    read->effects |= entry && is_on ? effect : 0;
}

static const parameters *read_parameters(pc_interpreter *in, const pc_operand *name) {
    pc_file *file = in->file;
    const pc_object *dict = pc_resolve(file, pc_find_resource(in, "ExtGState", name));
    if (!dict) return NULL;
    uint64_t key = (uintptr_t)dict | PC_LOADED_PARAMETERS;
    parameters *read = pc_map_get(&in->loaded, key);
    if (read || !(read = pc_arena_take(&in->arena, sizeof *read))) return read;
    const pc_object *font = pc_get(file, dict, "Font"), *mode = pc_get(file, dict, "BM");
    const pc_object *mask = pc_get(file, dict, "SMask"), *overprint = pc_get(file, dict, "op");
    *read =
        (parameters){(float)pc_number(pc_get(file, dict, "LW"), NAN), (float)pc_number(pc_get(file, dict, "ca"), NAN),
                     (float)pc_number(pc_get(file, dict, "CA"), NAN), .font = pc_array_length(font) >= 2 ? font : NULL,
                     .dict = dict};
    if (pc_type_of(mode) == PC_ARRAY) mode = pc_at(file, mode, 0);
    if (!overprint) overprint = pc_get(file, dict, "OP");
    state_effect(read, PC_EFFECT_BLEND, mode, !pc_is_name(mode, "Normal") && !pc_is_name(mode, "Compatible"));
    state_effect(read, PC_EFFECT_MASK, mask, pc_type_of(mask) == PC_DICT);
    state_effect(read, PC_EFFECT_OVERPRINT, overprint, pc_boolean(overprint, false));
    pc_map_put(in->budget, &in->loaded, key, read);
    return read;
}

static void set_alpha(pc_interpreter *in, pc_paint *paint, float alpha) {
    if (isnan(alpha) || paint->alpha == (alpha = PC_MIN(PC_MAX(alpha, 0), 1))) return;
    paint->alpha = alpha;
    in->pen.valid = false;
}

void pc_set_parameters(pc_interpreter *in, const pc_operand *name) {
    pc_resource_memo *memo;
    if (!name) return;
    if (!pc_recall(in, in->memos.parameters, name, &memo)) memo->value = read_parameters(in, name);
    const parameters *stated = memo->value;
    if (!stated) return;
    pc_graphics *graphics = &in->graphics;
    if (!isnan(stated->line_width)) graphics->line_width = stated->line_width;
    if (in->parts & PC_READ_PATHS) pc_set_line_style(in, stated->dict);
    set_alpha(in, &graphics->fill, stated->fill_alpha);
    set_alpha(in, &graphics->stroke, stated->stroke_alpha);
    uint8_t effects = (graphics->effects & ~stated->stated_effects) | stated->effects;
    if (effects != graphics->effects || stated->font) in->pen.valid = false;
    graphics->effects = effects;
    if (!stated->font) return;
    graphics->font = pc_font_slot_for(in, &stated->font->items[0], NULL);
    graphics->font_size = pc_number(pc_at(in->file, stated->font, 1), graphics->font_size);
}
