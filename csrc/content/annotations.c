/* What annotations and form fields add to the page (ISO 32000-2, 12.5.5 and 12.7.4.3). */
#include "content/state.h"

enum {
    ANNOTATION_HIDDEN = 1 << 1,
    ANNOTATION_NO_VIEW = 1 << 5,
    FIELD_MULTILINE = 1 << 12,
    FIELD_PASSWORD = 1 << 13,
    DEEPEST_FIELD = 32,
    WORK_PER_ANNOTATION = 64,
};
/* A value without an appearance has no font to measure, so its box is an estimate. */
static const float VALUE_SIZE = 10, VALUE_CHARACTER_EMS = 0.5f, VALUE_LEADING_EMS = 1.15f, VALUE_PADDING = 2;
static const float SMALLEST_VALUE_SIZE = 0.01f;

static const pc_object *inherited(pc_file *file, const pc_object *field, const char *key) {
    for (int depth = 0; field && depth < DEEPEST_FIELD; depth++, field = pc_get(file, field, "Parent")) {
        const pc_object *value = pc_get(file, field, key);
        if (value) return value;
    }
    return NULL;
}

static const pc_object *appearance(pc_file *file, const pc_object *annotation) {
    const pc_object *normal = pc_get(file, pc_get(file, annotation, "AP"), "N");
    if (pc_type_of(normal) == PC_DICT) normal = pc_get(file, normal, pc_name(pc_get(file, annotation, "AS")));
    return pc_type_of(normal) == PC_STREAM ? normal : NULL;
}

/* Fits the form's box, as its own matrix turns it, to the annotation's rectangle. */
static void draw_appearance(pc_interpreter *in, const pc_object *form, pc_box rectangle) {
    pc_matrix matrix = PC_IDENTITY;
    pc_box box = {0, 0, rectangle.x1 - rectangle.x0, rectangle.y1 - rectangle.y0};
    pc_read_matrix(in->file, pc_get(in->file, form, "Matrix"), &matrix);
    pc_read_box(in->file, pc_get(in->file, form, "BBox"), &box);
    box = pc_box_transform(box, &matrix);
    if (!(box.x1 > box.x0 && box.y1 > box.y0)) return;
    double across = (rectangle.x1 - rectangle.x0) / (box.x1 - box.x0),
           up = (rectangle.y1 - rectangle.y0) / (box.y1 - box.y0);
    pc_matrix fit = {across, 0, 0, up, rectangle.x0 - box.x0 * across, rectangle.y0 - box.y0 * up};
    pc_matrix page = in->graphics.ctm;
    in->graphics.ctm = pc_matrix_multiply(&fit, &page);
    pc_draw_form(in, form);
    in->graphics.ctm = page;
}

/* The label of a choice field's option, which a viewer shows in place of the exported value. */
static const pc_object *option_label(pc_interpreter *in, const pc_object *field, const pc_object *value) {
    const pc_object *options = inherited(in->file, field, "Opt");
    for (uint32_t i = 0; i < pc_array_length(options) && pc_charge_decoded(in->budget, WORK_PER_ANNOTATION); i++) {
        const pc_object *option = pc_at(in->file, options, i), *exported = pc_at(in->file, option, 0);
        if (pc_type_of(exported) == PC_STRING && exported->length == value->length &&
            pc_tick(in->budget, value->length / 8) && memcmp(exported->bytes, value->bytes, value->length) == 0)
            return pc_at(in->file, option, 1);
    }
    return value;
}

static void add_string(pc_interpreter *in, const pc_object *string) {
    if (pc_type_of(string) != PC_STRING || !pc_charge_decoded(in->budget, string->length)) return;
    if (in->characters.count) pc_vector_push(in->budget, &in->characters, ' ');
    pc_decode_text_string(in->budget, string, &in->characters);
}

/* Leaves in in->characters what a viewer would write into the annotation. */
static void read_value(pc_interpreter *in, const pc_object *annotation, bool is_widget) {
    pc_file *file = in->file;
    in->characters.count = 0;
    if (!is_widget) {
        add_string(in, pc_get(file, annotation, "Contents"));
        return;
    }
    const pc_object *type = inherited(file, annotation, "FT"), *value = inherited(file, annotation, "V");
    if (pc_is_name(type, "Tx") && !(pc_integer(inherited(file, annotation, "Ff"), 0) & FIELD_PASSWORD))
        add_string(in, value);
    if (!pc_is_name(type, "Ch")) return;
    bool several = pc_type_of(value) == PC_ARRAY;
    for (uint32_t i = 0; i < (several ? value->length : 1) && pc_tick(in->budget, WORK_PER_ANNOTATION); i++) {
        const pc_object *chosen = several ? pc_at(file, value, i) : value;
        if (pc_type_of(chosen) == PC_STRING) add_string(in, option_label(in, annotation, chosen));
    }
}

/* Writes in->characters into the rectangle, upright on the page, at a size that fits. */
static void write_value(pc_interpreter *in, pc_box rectangle, bool wraps) {
    pc_box box = pc_box_intersection(pc_box_transform(rectangle, &in->graphics.ctm), in->graphics.clip);
    float width = box.x1 - box.x0 - 2 * VALUE_PADDING, height = box.y1 - box.y0;
    const uint32_t *text = in->characters.items;
    size_t count = in->characters.count;
    if (!(width > 0 && height > 0)) return;
    float size = PC_MIN(VALUE_SIZE, height / VALUE_LEADING_EMS);
    if (wraps) size = PC_MIN(size, sqrtf(width * height / (float)count)); /* leaves room for ragged lines */
    size = PC_MAX(size, SMALLEST_VALUE_SIZE);
    size_t fitting = wraps ? (size_t)PC_MIN(width / (VALUE_CHARACTER_EMS * size), (float)count) + 1 : count;
    float y = wraps ? box.y0 + size : (box.y0 + box.y1) / 2 + size / 3;
    for (size_t first = 0, end; first < count && !pc_stopped(in->budget); first = end, y += VALUE_LEADING_EMS * size) {
        for (end = PC_MIN(first + fitting, count); end < count && text[end - 1] != ' ';) end++;
        pc_placed_text line = {.x = box.x0 + VALUE_PADDING,
                               .y = y,
                               .width = PC_MIN(width, VALUE_CHARACTER_EMS * size * (float)(end - first)),
                               .size = size,
                               .confidence = -1,
                               .length = (uint32_t)(end - first)};
        pc_place_text(in, &line, text + first);
    }
}

static void draw_annotation(pc_interpreter *in, const pc_object *annotation) {
    pc_file *file = in->file;
    const pc_object *subtype = pc_get(file, annotation, "Subtype");
    pc_box rectangle;
    if (pc_is_name(subtype, "Link") || pc_is_name(subtype, "Popup")) return;
    if (!pc_tick(in->budget, DEEPEST_FIELD * WORK_PER_ANNOTATION)) return;
    if (pc_integer(pc_get(file, annotation, "F"), 0) & (ANNOTATION_HIDDEN | ANNOTATION_NO_VIEW)) return;
    if (!pc_read_box(file, pc_get(file, annotation, "Rect"), &rectangle)) return;
    if (pc_layer_is_off(in, pc_dict_find(annotation, "OC"))) return;

    bool is_widget = pc_is_name(subtype, "Widget"), is_note = pc_is_name(subtype, "FreeText");
    const pc_object *form = appearance(file, annotation);
    size_t shows = in->drawing.shows.count, glyphs = in->drawing.glyphs.count;
    if (form) draw_appearance(in, form, rectangle);
    if (!is_widget && !(is_note && !form)) return;
    bool is_shown = in->drawing.shows.count > shows;
    const pc_object *acroform = pc_get(file, pc_file_catalog(file), "AcroForm");
    if (is_shown && !pc_boolean(pc_get(file, acroform, "NeedAppearances"), false)) return;
    read_value(in, annotation, is_widget);
    if (in->characters.count == 0 || pc_stopped(in->budget)) return;
    /* Form fillers often set the value and leave the old appearance, asking the viewer to make a new one. */
    if (is_shown &&
        pc_glyphs_spell(in->drawing.glyphs.items + glyphs, in->drawing.glyphs.count - glyphs, &in->characters))
        return;
    in->drawing.shows.count = shows;
    in->drawing.glyphs.count = glyphs;
    write_value(in, rectangle, is_note || pc_integer(inherited(file, annotation, "Ff"), 0) & FIELD_MULTILINE);
}

/* True if the unparsed annotation is a link without an appearance. Such links draw no text, and in a manual they cost
 * as much to parse as a tenth of the page. */
static bool is_plain_link(pc_file *file, const pc_object *entry) {
    pc_bytes source = pc_reference(entry) ? pc_file_raw_object(file, pc_reference(entry)) : (pc_bytes){0};
    bool is_link = false;
    for (size_t i = 0; i + strlen("/Link") <= source.size; i++) {
        const uint8_t *at = source.data + i;
        if (*at != '/') continue;
        if (!memcmp(at, "/AP", 3) || !memcmp(at, "/Widg", 5) || !memcmp(at, "/Free", 5)) return false;
        is_link |= !memcmp(at, "/Link", 5);
    }
    return is_link;
}

void pc_draw_annotations(pc_interpreter *in) {
    const pc_object *annotations = pc_get(in->file, in->page->dict, "Annots");
    in->annotating = true;
    for (uint32_t i = 0; i < pc_array_length(annotations) && pc_tick(in->budget, WORK_PER_ANNOTATION); i++)
        if (!is_plain_link(in->file, &annotations->items[i])) draw_annotation(in, pc_at(in->file, annotations, i));
}
