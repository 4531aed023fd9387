/* What annotations and form fields add to the page (ISO 32000-2, 12.5.5 and 12.7.4.3). */
#include "content/fields.h"
#include "content/state.h"

enum {
    ANNOTATION_HIDDEN = 1 << 1,
    ANNOTATION_NO_VIEW = 1 << 5,
    WORK_PER_ANNOTATION = 64,
    WORK_PER_DRAWN_ANNOTATION = 2048, /* a field inherits its entries from as many as 32 parents */
    MOST_TICK_GLYPHS = 2,             /* a box and its tick; an appearance with more has a caption */
};
static const float LARGEST_BARE_BOX = 24; /* points; a widget this small has no room for a caption */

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

static pc_box box_on_page(const pc_interpreter *in, pc_box rectangle) {
    return pc_box_intersection(pc_box_transform(rectangle, &in->graphics.ctm), in->graphics.clip);
}

static void add_check_box(pc_interpreter *in, pc_box rectangle, bool ticked) {
    pc_inset inset = {.box = box_on_page(in, rectangle), .mcid = -1, .annotating = true, .ticked = ticked};
    if (inset.box.x0 < inset.box.x1 && inset.box.y0 < inset.box.y1) pc_vector_push(in->budget, &in->insets, inset);
}

/* True if the annotation is of a kind that people use to cover text. A viewer may tint a field or a highlight. */
static bool may_cover(pc_file *file, const pc_object *annotation, const pc_object *subtype) {
    return (pc_is_name(subtype, "Square") || pc_is_name(subtype, "FreeText") || pc_is_name(subtype, "Stamp")) &&
           pc_number(pc_get(file, annotation, "CA"), 1) >= 1;
}

static void draw_annotation(pc_interpreter *in, const pc_object *annotation) {
    pc_file *file = in->file;
    const pc_object *subtype = pc_get(file, annotation, "Subtype");
    pc_box rectangle;
    if (pc_is_name(subtype, "Link") || pc_is_name(subtype, "Popup")) return;
    if (!pc_tick(in->budget, WORK_PER_DRAWN_ANNOTATION)) return;
    if (pc_integer(pc_get(file, annotation, "F"), 0) & (ANNOTATION_HIDDEN | ANNOTATION_NO_VIEW)) return;
    if (!pc_read_box(file, pc_get(file, annotation, "Rect"), &rectangle)) return;
    if (pc_layer_is_off(in, pc_dict_find(annotation, "OC"))) return;

    bool is_widget = pc_is_name(subtype, "Widget"), is_note = pc_is_name(subtype, "FreeText");
    const pc_object *form = appearance(file, annotation);
    size_t shows = in->drawing.shows.count, glyphs = in->drawing.glyphs.count;
    in->element.sequences = 0; /* no element's ActualText reaches back past this point */
    size_t ink = in->drawing.inks.count;
    if (form) draw_appearance(in, form, rectangle);
    if (ink < in->drawing.inks.count && !may_cover(file, annotation, subtype))
        for (; ink < in->drawing.inks.count; ink++) in->drawing.inks.items[ink].flags &= (uint8_t)~PC_INK_OPAQUE;
    if (!is_widget && !(is_note && !form)) return;
    pc_box_state state = is_widget ? pc_read_box_state(file, annotation) : PC_NO_BOX;
    if (state != PC_NO_BOX) {
        float side = PC_MAX(rectangle.x1 - rectangle.x0, rectangle.y1 - rectangle.y0);
        if (side <= LARGEST_BARE_BOX || in->drawing.glyphs.count - glyphs <= MOST_TICK_GLYPHS) {
            in->drawing.shows.count = shows;
            in->drawing.glyphs.count = glyphs;
        }
        add_check_box(in, rectangle, state == PC_BOX_TICKED);
        return;
    }
    bool is_shown = in->drawing.shows.count > shows;
    if (is_shown && !pc_needs_appearances(file)) return;
    in->characters.count = 0;
    if (is_note) pc_add_value(in, pc_get(file, annotation, "Contents"), true);
    bool wraps = is_note || pc_read_field_value(in, annotation);
    if (in->characters.count == 0 || pc_stopped(in->budget)) return;
    /* Form fillers often set the value and leave the old appearance, asking the viewer to make a new one. */
    if (is_shown &&
        pc_glyphs_spell(in->drawing.glyphs.items + glyphs, in->drawing.glyphs.count - glyphs, &in->characters))
        return;
    in->drawing.shows.count = shows;
    in->drawing.glyphs.count = glyphs;
    pc_place_in_box(in, box_on_page(in, rectangle), wraps);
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
    in->drawing.counts.annotations = pc_array_length(annotations);
    for (uint32_t i = 0; i < pc_array_length(annotations) && pc_tick(in->budget, WORK_PER_ANNOTATION); i++)
        if (!is_plain_link(in->file, &annotations->items[i])) draw_annotation(in, pc_at(in->file, annotations, i));
}
