/* Forms and images (ISO 32000-2, 8.9 and 8.10). No image is decoded here. */
#include "content/state.h"
#include "image/image.h"

enum {
    /* Charged for each drawing of a form, beside its length, so that tiny forms that fan out meet the limit soon. */
    BYTES_PER_FORM = 512,
    /* After a true EI, this many bytes look like operators and not like image data. */
    PLAIN_BYTES_AFTER_IMAGE = 10,
    WORK_PER_SEARCHED_BYTE = 2,
    WORK_PER_IMAGE = 64,
};

static uint32_t dimension(const pc_object *object) {
    int64_t value = pc_integer(object, 0);
    return value > 0 && value <= INT32_MAX ? (uint32_t)value : 0;
}

static void add_image(pc_interpreter *in, pc_drawn_image image) {
    image.box = pc_box_transform((pc_box){0, 0, 1, 1}, &in->graphics.ctm);
    image.visible = pc_box_intersection(image.box, in->graphics.clip);
    image.mcid = in->mark.mcid;
    if (in->mark.measures_paint) pc_mark_paint(in, image.box);
    if (!isfinite(image.box.x0 + image.box.y0 + image.box.x1 + image.box.y1) || pc_box_is_empty(image.visible)) return;
    image.order = in->image_count++;
    if (!pc_is_left_out(&in->left_out_images, image.order)) pc_vector_push(in->budget, &in->drawing.images, image);
    pc_ink_image(in, &image);
}

/* Returns a form's content, which is decoded once for each page, however often the page draws it. */
static const pc_bytes *form_content(pc_interpreter *in, const pc_object *form) {
    uint64_t key = (uintptr_t)form->stream | PC_LOADED_FORM;
    pc_bytes *content = pc_map_get(&in->loaded, key);
    if (content) return pc_charge_decoded(in->budget, content->size) ? content : NULL;
    pc_buffer *bytes = &in->form_bytes;
    bytes->count = 0;
    pc_stream_read(in->file, form, bytes);
    if (!pc_pad_content(in->budget, bytes)) return NULL;
    if (!(content = pc_arena_take(&in->arena, sizeof *content))) return NULL;
    *content = (pc_bytes){pc_arena_copy(&in->arena, bytes->items, bytes->count), bytes->count - PC_CONTENT_PADDING};
    return content->data && pc_map_put(in->budget, &in->loaded, key, content) ? content : NULL;
}

static PC_NOINLINE void enter_form(pc_interpreter *in, const pc_object *form) {
    pc_graphics *graphics = &in->graphics;
    pc_matrix matrix;
    pc_box box;
    if (pc_read_matrix(in->file, pc_get(in->file, form, "Matrix"), &matrix))
        graphics->ctm = pc_matrix_multiply(&matrix, &graphics->ctm);
    if (pc_read_box(in->file, pc_get(in->file, form, "BBox"), &box)) pc_narrow_clip(in, box, PC_OUTLINE_RECT);
    if (!pc_dict_find(form, "Group")) return;
    /* A transparency group is painted as a whole, so nothing inside it can undo its alpha (11.6.6). */
    graphics->group_alpha *= graphics->fill.alpha;
    graphics->group_effects |= graphics->effects;
    graphics->fill.alpha = graphics->stroke.alpha = 1;
    graphics->effects = 0;
}

void pc_draw_form(pc_interpreter *in, const pc_object *form) {
    pc_scope *caller = in->scope;
    for (const pc_scope *scope = caller; scope; scope = scope->caller) {
        if (scope->form && scope->form->stream == form->stream) {
            pc_warn(in->budget, "form_cycle", "form %u draws itself", form->stream->number);
            return;
        }
    }
    if (!pc_check_depth(in->budget, caller->depth + 1) || !pc_charge_decoded(in->budget, BYTES_PER_FORM)) return;
    const pc_bytes *content = form_content(in, form);
    /* The caller's state waits off the C stack, as forms nest deeply. */
    if (!content || !pc_vector_push(in->budget, &in->saved, in->graphics)) return;
    const pc_object *resources = pc_dict_of(pc_get(in->file, form, "Resources"));
    pc_scope scope = {.caller = caller,
                      .form = form,
                      .resources = resources ? resources : caller->resources,
                      .owner = resources ? form->stream->number : caller->owner,
                      .depth = caller->depth + 1};
    enter_form(in, form);
    pc_run_content(in, &scope, *content);
    in->graphics = in->saved.items[--in->saved.count];
    in->pen.valid = false;
}

void pc_draw_xobject(pc_interpreter *in, const pc_operand *name) {
    pc_file *file = in->file;
    if (!name || in->mark.switched_off) return;
    const pc_object *object = pc_resolve(file, pc_find_resource(in, "XObject", name));
    if (pc_type_of(object) != PC_STREAM) {
        pc_warn_lost(in->budget, "missing_xobject", "the form or image %.*s is missing", (int)PC_MIN(name->length, 40u),
                     (const char *)name->bytes);
        return;
    }
    if (pc_layer_is_off(in, pc_dict_find(object, "OC"))) return;
    const pc_object *subtype = pc_get(file, object, "Subtype");
    if (pc_is_name(subtype, "Image") || (!subtype && pc_dict_find(object, "Width")))
        add_image(in, (pc_drawn_image){.width = dimension(pc_get(file, object, "Width")),
                                       .height = dimension(pc_get(file, object, "Height")),
                                       .object_number = object->stream->number,
                                       .is_gray = pc_is_large_gray_image(file, object),
                                       .is_mask = pc_boolean(pc_get(file, object, "ImageMask"), false)});
    else if (!pc_is_name(subtype, "PS"))
        pc_draw_form(in, object);
}

typedef struct {
    pc_drawn_image image;
    uint64_t bits, components;
    int64_t length; /* as stated, or 0 */
    bool filtered;
} inline_header;

/* The short key wins (8.9.7). `met` has a bit for the initial of each short key so far. */
static bool is_key(const pc_token *token, uint32_t *met, const char *abbreviation, const char *name) {
    uint32_t bit = 1u << (abbreviation[0] - 'A');
    if (pc_token_is(token, PC_TOKEN_NAME, abbreviation)) return *met |= bit;
    return !(*met & bit) && pc_token_is(token, PC_TOKEN_NAME, name);
}

static uint64_t inline_components(const pc_object *space) {
    if (pc_is_name(space, "RGB") || pc_is_name(space, "DeviceRGB")) return 3;
    return pc_is_name(space, "CMYK") || pc_is_name(space, "DeviceCMYK") ? 4 : 1; /* at least */
}

/* Reads up to and including ID. */
static bool read_inline_header(pc_interpreter *in, pc_lexer *lexer, inline_header *header) {
    pc_token key;
    uint32_t met = 0;
    while (pc_lexer_next(lexer, &key) == PC_TOKEN_NAME && pc_tick(in->budget, 16)) {
        const pc_object *value = pc_parse_inline(in, lexer);
        if (is_key(&key, &met, "W", "Width")) header->image.width = dimension(value);
        if (is_key(&key, &met, "H", "Height")) header->image.height = dimension(value);
        if (is_key(&key, &met, "IM", "ImageMask")) header->image.is_mask = pc_boolean(value, false);
        if (is_key(&key, &met, "BPC", "BitsPerComponent")) header->bits = PC_MIN(dimension(value), 16u);
        if (is_key(&key, &met, "CS", "ColorSpace")) header->components = inline_components(value);
        if (is_key(&key, &met, "L", "Length")) header->length = dimension(value);
        if (is_key(&key, &met, "F", "Filter"))
            header->filtered = pc_type_of(value) == PC_NAME || pc_array_length(value);
    }
    if (key.type != PC_TOKEN_KEYWORD || key.length < 2 || memcmp(key.bytes, "ID", 2) != 0) return false;
    lexer->at = key.bytes + 2;
    lexer->at += lexer->at < lexer->end && pc_is_space(*lexer->at);
    return true;
}

static bool ends_image(const uint8_t *at, const uint8_t *end) {
    if (end - at < 2 || at[0] != 'E' || at[1] != 'I' || (at + 2 < end && pc_is_regular(at[2]))) return false;
    for (const uint8_t *next = at + 2; next < end && next < at + 2 + PLAIN_BYTES_AFTER_IMAGE && *next != '('; next++)
        if (*next > '~' || (*next < ' ' && (*next == 0 || !pc_is_space(*next)))) return false;
    return true;
}

/* Returns where EI stands, or `end`. */
static const uint8_t *find_image_end(pc_budget *budget, const inline_header *header, const uint8_t *data,
                                     const uint8_t *end) {
    uint64_t row = (header->image.width * header->bits * header->components + 7) / 8;
    double least = header->length ? (double)header->length : header->filtered ? 0 : (double)row * header->image.height;
    const uint8_t *from = least <= (double)(end - data) ? data + (size_t)least : data;
    for (const uint8_t *at = from; (at = memchr(at, 'E', (size_t)(end - at))); at++)
        if ((at == from || !pc_is_regular(at[-1]) || at[-1] == 0xD9) && ends_image(at, end)) return at;
    if (!pc_tick(budget, WORK_PER_SEARCHED_BYTE * (size_t)(end - from))) return end; /* each image may search in vain */
    for (const uint8_t *at = data; (at = memchr(at, 'E', (size_t)(end - at))); at++)
        if (ends_image(at, end)) return at; /* the stated size is wrong, or nothing parts the data from EI */
    return end;
}

void pc_draw_inline_image(pc_interpreter *in, pc_lexer *lexer) {
    const uint8_t *start = lexer->at;
    inline_header header = {.image.owner = in->scope->owner, .bits = 1, .components = 1};
    if (!read_inline_header(in, lexer, &header)) return;
    const uint8_t *stop = find_image_end(in->budget, &header, lexer->at, lexer->end);
    if (stop == lexer->end) pc_warn_lost(in->budget, "unended_inline_image", "an inline image has no end");
    lexer->at = stop == lexer->end ? stop : stop + 2;
    if (!pc_tick(in->budget, WORK_PER_IMAGE + (size_t)(stop - start)) || in->mark.switched_off) return;
    pc_buffer *text = &in->drawing.text;
    header.image.source = (pc_range){(uint32_t)text->count, (uint32_t)(stop - start)};
    if (pc_buffer_append(in->budget, text, start, (size_t)(stop - start))) add_image(in, header.image);
}
