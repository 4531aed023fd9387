#include "content/fields.h"

#include <stdio.h>

#include "content/state.h"

enum {
    FIELD_MULTILINE = 1 << 12,
    FIELD_PASSWORD = 1 << 13,
    FIELD_PUSH_BUTTON = 1 << 16,
    DEEPEST_FIELD = 32,
    WORK_PER_OPTION = 64,
};

static const pc_object *inherited(pc_file *file, const pc_object *field, const char *key) {
    for (int depth = 0; field && depth < DEEPEST_FIELD; depth++, field = pc_get(file, field, "Parent")) {
        const pc_object *value = pc_get(file, field, key);
        if (value) return value;
    }
    return NULL;
}

bool pc_needs_appearances(pc_file *file) {
    return pc_boolean(pc_get(file, pc_get(file, pc_file_catalog(file), "AcroForm"), "NeedAppearances"), false);
}

/* A state should be a name, but libraries that fill forms also write strings. */
static bool is_state(const pc_object *state) {
    return pc_type_of(state) == PC_NAME || pc_type_of(state) == PC_STRING;
}

static bool is_on(const pc_object *state) {
    return is_state(state) && state->length && strcmp((const char *)state->bytes, "Off") != 0;
}

static bool is_same_state(const pc_object *one, const pc_object *other) {
    return is_state(one) && is_state(other) && one->length == other->length &&
           memcmp(one->bytes, other->bytes, one->length) == 0;
}

static pc_box_state state_of(bool ticked) {
    return ticked ? PC_BOX_TICKED : PC_BOX_EMPTY;
}

/* The state of one of several widgets that have no appearances, from its entry in Opt or its place among them. */
static pc_box_state state_by_place(pc_file *file, const pc_object *widget, const pc_object *kids,
                                   const pc_object *value) {
    const pc_object *options = inherited(file, widget, "Opt");
    for (uint32_t i = 0; i < pc_array_length(options) && pc_tick(pc_file_budget(file), WORK_PER_OPTION); i++) {
        char place[16];
        snprintf(place, sizeof place, "%u", i);
        if (strcmp(pc_name(value), place) == 0 || is_same_state(value, pc_at(file, options, i)))
            return state_of(pc_at(file, kids, i) == widget);
    }
    return PC_NO_BOX;
}

pc_box_state pc_read_box_state(pc_file *file, const pc_object *widget) {
    if (!pc_is_name(inherited(file, widget, "FT"), "Btn")) return PC_NO_BOX;
    if (pc_integer(inherited(file, widget, "Ff"), 0) & FIELD_PUSH_BUTTON) return PC_NO_BOX;
    const pc_object *states = pc_get(file, pc_get(file, widget, "AP"), "N");
    const pc_object *shown = pc_get(file, widget, "AS"), *value = inherited(file, widget, "V");
    bool has_states = pc_type_of(states) == PC_DICT && states->length, is_remade = pc_needs_appearances(file);
    /* AS picks the appearance (12.7.5.2.3), unless the viewer makes new ones from a value that is on. */
    if (has_states && is_state(shown) && !is_remade)
        return state_of(is_on(shown) && pc_dict_lookup(states, shown->bytes, shown->length));
    if (!is_on(value)) return state_of(is_on(shown));
    const pc_object *kids = pc_dict_find(widget, "T") ? NULL : pc_get(file, pc_get(file, widget, "Parent"), "Kids");
    if (has_states && pc_dict_lookup(states, value->bytes, value->length)) return PC_BOX_TICKED;
    if (pc_array_length(kids) <= 1) /* a group may also be written as fields that share the parent's value */
        return state_of(!has_states || is_on(shown) || (is_remade && pc_dict_find(widget, "V")));
    if (has_states) return PC_BOX_EMPTY;
    if (is_on(shown)) return state_of(is_same_state(shown, value));
    pc_box_state state = state_by_place(file, widget, kids, value);
    return state == PC_NO_BOX && is_state(shown) ? PC_BOX_EMPTY : state;
}

/* The label of a choice field's option, which a viewer shows in place of the exported value. */
static const pc_object *option_label(pc_interpreter *in, const pc_object *field, const pc_object *value) {
    const pc_object *options = inherited(in->file, field, "Opt");
    for (uint32_t i = 0; i < pc_array_length(options) && pc_charge_decoded(in->budget, WORK_PER_OPTION); i++) {
        const pc_object *option = pc_at(in->file, options, i), *exported = pc_at(in->file, option, 0);
        if (pc_type_of(exported) == PC_STRING && exported->length == value->length &&
            pc_tick(in->budget, value->length / 8) && memcmp(exported->bytes, value->bytes, value->length) == 0)
            return pc_at(in->file, option, 1);
    }
    return value;
}

void pc_add_value(pc_interpreter *in, const pc_object *value, bool keeps_lines) {
    pc_bytes text = {0};
    if (pc_type_of(value) == PC_STREAM) {
        in->form_bytes.count = 0;
        if (pc_stream_read(in->file, value, &in->form_bytes))
            text = (pc_bytes){in->form_bytes.items, in->form_bytes.count};
    } else if (pc_type_of(value) == PC_STRING) {
        text = (pc_bytes){value->bytes, value->length};
    }
    if (!text.size || !pc_charge_decoded(in->budget, text.size)) return;
    if (in->characters.count) pc_vector_push(in->budget, &in->characters, ' ');
    pc_decode_text(in->budget, text, keeps_lines, &in->characters);
}

bool pc_read_field_value(pc_interpreter *in, const pc_object *widget) {
    pc_file *file = in->file;
    const pc_object *type = inherited(file, widget, "FT"), *value = inherited(file, widget, "V");
    int64_t flags = pc_integer(inherited(file, widget, "Ff"), 0);
    if (pc_is_name(type, "Tx") && !(flags & FIELD_PASSWORD)) pc_add_value(in, value, flags & FIELD_MULTILINE);
    bool several = pc_type_of(value) == PC_ARRAY;
    uint32_t count = !pc_is_name(type, "Ch") ? 0 : several ? value->length : 1;
    for (uint32_t i = 0; i < count && pc_tick(in->budget, WORK_PER_OPTION); i++) {
        const pc_object *chosen = several ? pc_at(file, value, i) : value;
        pc_add_value(in, pc_type_of(chosen) == PC_STRING ? option_label(in, widget, chosen) : chosen, false);
    }
    return flags & FIELD_MULTILINE;
}
