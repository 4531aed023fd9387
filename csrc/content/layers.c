/* Optional content (ISO 32000-2, 8.11): which layers a viewer shows when it opens the document. */
#include "content/state.h"

enum { LAYER_ON = 1, LAYER_OFF = 2, DEEPEST_EXPRESSION = 16, WORK_PER_LAYER = 16 };

static void set_layers(pc_interpreter *in, const pc_object *groups, uintptr_t state) {
    for (uint32_t i = 0; i < pc_array_length(groups) && pc_tick(in->budget, WORK_PER_LAYER); i++)
        if (pc_reference(&groups->items[i]))
            pc_map_put(in->budget, &in->layers, pc_reference(&groups->items[i]), (void *)state);
}

static void read_configuration(pc_interpreter *in) {
    pc_file *file = in->file;
    const pc_object *properties = pc_get(file, pc_file_catalog(file), "OCProperties");
    const pc_object *configuration = pc_get(file, properties, "D");
    bool starts_off = pc_is_name(pc_get(file, configuration, "BaseState"), "OFF");
    set_layers(in, pc_get(file, properties, "OCGs"), starts_off ? LAYER_OFF : LAYER_ON);
    set_layers(in, pc_get(file, configuration, "ON"), LAYER_ON);
    set_layers(in, pc_get(file, configuration, "OFF"), LAYER_OFF);
    in->layers_known = !pc_stopped(in->budget);
}

static bool group_is_on(pc_interpreter *in, const pc_object *entry) {
    pc_file *file = in->file;
    if (pc_reference(entry) && (uintptr_t)pc_map_get(&in->layers, pc_reference(entry)) == LAYER_OFF) return false;
    const pc_object *view = pc_get(file, pc_get(file, pc_resolve(file, entry), "Usage"), "View");
    return !pc_is_name(pc_get(file, view, "ViewState"), "OFF");
}

static bool evaluate(pc_interpreter *in, const pc_object *entry, uint32_t depth) {
    const pc_object *expression = pc_resolve(in->file, entry);
    if (pc_type_of(expression) != PC_ARRAY) return group_is_on(in, entry);
    if (depth > DEEPEST_EXPRESSION || expression->length < 2) return true;
    const pc_object *operation = pc_at(in->file, expression, 0);
    if (pc_is_name(operation, "Not")) return !evaluate(in, &expression->items[1], depth + 1);
    bool settles = pc_is_name(operation, "Or"); /* the value of an operand that settles the whole */
    for (uint32_t i = 1; i < expression->length && pc_charge_decoded(in->budget, WORK_PER_LAYER); i++)
        if (evaluate(in, &expression->items[i], depth + 1) == settles) return settles;
    return !settles;
}

static bool membership_is_on(pc_interpreter *in, const pc_object *dict) {
    const pc_object *expression = pc_get(in->file, dict, "VE");
    if (pc_type_of(expression) == PC_ARRAY) return evaluate(in, expression, 0);
    const pc_object *entry = pc_dict_find(dict, "OCGs"), *groups = pc_resolve(in->file, entry);
    bool is_array = pc_type_of(groups) == PC_ARRAY;
    uint32_t count = is_array ? groups->length : pc_type_of(groups) == PC_DICT, on = 0;
    for (uint32_t i = 0; i < count && pc_charge_decoded(in->budget, WORK_PER_LAYER); i++)
        on += group_is_on(in, is_array ? &groups->items[i] : entry);
    const pc_object *policy = pc_get(in->file, dict, "P");
    if (count == 0) return true;
    if (pc_is_name(policy, "AllOn")) return on == count;
    if (pc_is_name(policy, "AnyOff")) return on < count;
    return pc_is_name(policy, "AllOff") ? on == 0 : on > 0;
}

bool pc_layer_is_off(pc_interpreter *in, const pc_object *entry) {
    if (!entry) return false;
    if (!in->layers_known) read_configuration(in);
    const pc_object *dict = pc_resolve(in->file, entry);
    return pc_is_name(pc_get(in->file, dict, "Type"), "OCMD") ? !membership_is_on(in, dict) : !group_is_on(in, entry);
}
