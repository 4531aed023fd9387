/* Runs content streams: the dispatch of operators, and the graphics and text state (ISO 32000-2, 8.4 and 9.3). */
#include "content/state.h"

enum {
    MOST_SAVED_STATES = 4096, /* real content nests a few dozen deep, but some never restores */
    WORK_PER_RESOURCE = 64,
    KEPT_SCRATCH_BYTES = 4 << 20, /* what one unusual page needed beyond this is given back */
};

const pc_object *pc_find_resource(pc_interpreter *in, const char *kind, const pc_operand *name) {
    /* A form that lacks a resource often means its caller's, as PDF 1.1 allowed. */
    for (const pc_scope *scope = in->scope; scope && name; scope = scope->caller) {
        if (!pc_tick(in->budget, WORK_PER_RESOURCE + name->length)) break;
        const pc_object *entry = pc_dict_lookup(pc_get(in->file, scope->resources, kind), name->bytes, name->length);
        if (entry) return entry;
    }
    return NULL;
}

const pc_object *pc_parse_inline(pc_interpreter *in, pc_lexer *lexer) {
    pc_parser parser = {.lexer = *lexer, .arena = &in->arena, .stack = &in->object_stack};
    pc_object object;
    bool parsed = pc_parse_object(&parser, &object);
    pc_tick(in->budget, WORK_PER_RESOURCE + (size_t)(parser.lexer.at - lexer->at));
    *lexer = parser.lexer;
    return parsed ? pc_arena_copy(&in->arena, &object, sizeof object) : NULL;
}

static void save_graphics(pc_interpreter *in) {
    if (in->saved.count < MOST_SAVED_STATES)
        pc_vector_push(in->budget, &in->saved, in->graphics);
    else
        in->scope->unsaved++;
}

static void restore_graphics(pc_interpreter *in) {
    if (in->scope->unsaved) {
        in->scope->unsaved--;
    } else if (in->saved.count > in->scope->first_saved) {
        in->graphics = in->saved.items[--in->saved.count];
        in->pen.valid = false;
    }
}

PC_INLINE pc_matrix matrix_of(const pc_operand *n) {
    return (pc_matrix){n[0].number, n[1].number, n[2].number, n[3].number, n[4].number, n[5].number};
}

PC_INLINE void set_text_matrix(pc_interpreter *in, pc_matrix matrix) {
    const pc_matrix *old = &in->text_matrix;
    if (old->a != matrix.a || old->b != matrix.b || old->c != matrix.c || old->d != matrix.d) in->pen.valid = false;
    in->text_matrix = in->line_matrix = matrix;
}

PC_INLINE void next_line(pc_interpreter *in, double x, double y) {
    pc_matrix *line = &in->line_matrix;
    in->text_matrix.e = line->e += x * line->a + y * line->c;
    in->text_matrix.f = line->f += x * line->b + y * line->d;
}

PC_INLINE void set_text_parameter(pc_interpreter *in, double *parameter, double unit) {
    const pc_operand *n = pc_number_operands(in, 1);
    if (!n || *parameter == n->number * unit) return;
    *parameter = n->number * unit;
    in->pen.valid = false;
}

static void show_string(pc_interpreter *in) {
    const pc_operand *string = pc_operand_at(in, 1, PC_OPERAND_STRING);
    if (string) pc_show_text(in, string, 1);
}

PC_INLINE void run_operator(pc_interpreter *in, uint32_t code, pc_lexer *lexer, const uint8_t **at) {
    pc_graphics *graphics = &in->graphics;
    const pc_operand *n;
    switch (code) {
    case PC_OP2('T', 'J'):
    case PC_OP2('T', 'j'):
        if (pc_operand_at(in, 1, PC_OPERAND_ARRAY)) {
            pc_show_text(in, in->operands.array.items, in->operands.array.count);
        } else if ((n = pc_operand_at(in, 1, PC_OPERAND_STRING))) {
            pc_show_text(in, n, 1);
            if (n->length == 2) *at = pc_show_glyph_steps(in, *at);
        }
        break;
    case PC_OP1('"'):
        if ((n = pc_operand_at(in, 3, PC_OPERAND_NUMBER))) graphics->word_spacing = n->number;
        if ((n = pc_operand_at(in, 2, PC_OPERAND_NUMBER))) graphics->character_spacing = n->number;
        in->pen.valid = false;
        /* fall through */
    case PC_OP1('\''):
        next_line(in, 0, -graphics->leading);
        show_string(in);
        break;
    case PC_OP2('T', 'd'):
    case PC_OP2('T', 'D'):
        if (!(n = pc_number_operands(in, 2))) break;
        if (code == PC_OP2('T', 'D')) graphics->leading = -n[1].number;
        next_line(in, n[0].number, n[1].number);
        break;
    case PC_OP2('T', '*'): next_line(in, 0, -graphics->leading); break;
    case PC_OP2('T', 'm'):
        if ((n = pc_number_operands(in, 6))) set_text_matrix(in, matrix_of(n));
        break;
    case PC_OP2('B', 'T'): set_text_matrix(in, PC_IDENTITY), in->text_objects++; break;
    case PC_OP2('T', 'f'):
        set_text_parameter(in, &graphics->font_size, 1);
        if ((n = pc_operand_at(in, 2, PC_OPERAND_NAME))) pc_select_font(in, n);
        break;
    case PC_OP2('T', 'c'): set_text_parameter(in, &graphics->character_spacing, 1); break;
    case PC_OP2('T', 'z'): set_text_parameter(in, &graphics->stretch, 0.01); break;
    case PC_OP2('T', 'w'):
        if ((n = pc_number_operands(in, 1))) graphics->word_spacing = n->number;
        break;
    case PC_OP2('T', 'L'):
        if ((n = pc_number_operands(in, 1))) graphics->leading = n->number;
        break;
    case PC_OP2('T', 's'):
        if ((n = pc_number_operands(in, 1))) graphics->rise = n->number;
        break;
    case PC_OP2('T', 'r'):
        if ((n = pc_number_operands(in, 1)) && n->number >= 0 && n->number < 8)
            graphics->render_mode = (uint8_t)n->number;
        in->pen.valid = false;
        break;

    case PC_OP1('q'): save_graphics(in); break;
    case PC_OP1('Q'): restore_graphics(in); break;
    case PC_OP2('c', 'm'):
        if ((n = pc_number_operands(in, 6))) {
            pc_matrix matrix = matrix_of(n);
            graphics->ctm = pc_matrix_multiply(&matrix, &graphics->ctm);
            if (matrix.a != 1 || matrix.b != 0 || matrix.c != 0 || matrix.d != 1) in->pen.valid = false;
        }
        break;
    case PC_OP1('w'):
        if ((n = pc_number_operands(in, 1))) graphics->line_width = (float)n->number;
        break;
    case PC_OP1('d'):
    case PC_OP1('J'):
    case PC_OP1('j'):
        if (in->parts & PC_READ_PATHS) pc_line_style_operator(in, code);
        break;
    case PC_OP2('g', 's'):
        pc_set_parameters(in, pc_operand_at(in, 1, PC_OPERAND_NAME));
        break;

        // clang-format off
    case PC_OP1('m'): case PC_OP1('l'): case PC_OP1('c'): case PC_OP1('v'): case PC_OP1('y'): case PC_OP1('h'):
    case PC_OP2('r', 'e'): case PC_OP1('W'): case PC_OP2('W', '*'): case PC_OP1('n'):
    case PC_OP1('S'): case PC_OP1('s'): case PC_OP1('f'): case PC_OP1('F'): case PC_OP2('f', '*'):
    case PC_OP1('B'): case PC_OP2('B', '*'): case PC_OP1('b'): case PC_OP2('b', '*'):
        pc_path_operator(in, code);
        break;
    case PC_OP1('g'): case PC_OP2('r', 'g'): case PC_OP1('k'): case PC_OP2('c', 's'):
    case PC_OP1('G'): case PC_OP2('R', 'G'): case PC_OP1('K'): case PC_OP2('C', 'S'):
    case PC_OP2('s', 'c'): case PC_OP3('s', 'c', 'n'): case PC_OP2('S', 'C'): case PC_OP3('S', 'C', 'N'):
        pc_color_operator(in, code);
        break;
        // clang-format on

    case PC_OP2('s', 'h'): pc_ink_shading(in); break;
    case PC_OP2('D', 'o'): pc_draw_xobject(in, pc_operand_at(in, 1, PC_OPERAND_NAME)); break;
    case PC_OP2('B', 'I'):
        lexer->at = *at;
        pc_draw_inline_image(in, lexer);
        *at = lexer->at;
        break;
    case PC_OP3('B', 'M', 'C'): pc_begin_mark(in, false); break;
    case PC_OP3('B', 'D', 'C'): pc_begin_mark(in, true); break;
    case PC_OP3('E', 'M', 'C'): pc_end_mark(in); break;
    default: break;
    }
}

void pc_run_content(pc_interpreter *in, pc_scope *scope, pc_bytes content) {
    pc_budget *budget = in->budget;
    if (content.size >= UINT32_MAX) pc_fail(budget, PC_LIMIT_DECODED_BYTES, "a content stream exceeds 4 GB");
    in->operands.decoded.count = 0;
    if (pc_stopped(budget) || !pc_vector_reserve(budget, &in->operands.decoded, content.size + PC_CONTENT_PADDING))
        return;
    pc_scope *caller = in->scope;
    scope->first_saved = in->saved.count;
    scope->first_mark = in->marks.count;
    in->scope = scope;
    in->pen.valid = false;
    pc_lexer lexer = {content.data, content.data + content.size};
    const uint8_t *at = lexer.at; /* apart from the lexer, so that it can stay in a register */
    for (uint32_t code; (code = pc_read_operator(in, budget, &in->operands, &lexer, &at)) != PC_OP_END;) {
        run_operator(in, code, &lexer, &at);
        if (!pc_tick(budget, 16)) break;
    }
    while (in->marks.count > scope->first_mark) pc_end_mark(in);
    in->saved.count = scope->first_saved;
    in->scope = caller;
}

/* Joins the page's content streams into one, as an operator's operands may lie in the stream before. */
static pc_bytes read_page_content(pc_interpreter *in) {
    const pc_object *entry = pc_dict_find(in->page->dict, "Contents"), *contents = pc_resolve(in->file, entry);
    bool is_array = pc_type_of(contents) == PC_ARRAY;
    uint32_t count = is_array ? contents->length : pc_type_of(entry) != PC_NULL;
    for (uint32_t i = 0; i < count && pc_tick(in->budget, 16); i++) {
        const pc_object *item = is_array ? &contents->items[i] : entry, *stream = pc_resolve(in->file, item);
        if (pc_type_of(stream) == PC_STREAM)
            pc_stream_read(in->file, stream, &in->content);
        else if (item->type != PC_NULL && !(stream && stream->type == PC_NULL))
            pc_warn_lost(in->budget, "missing_content", "a content stream of the page is missing");
        pc_vector_push(in->budget, &in->content, '\n');
    }
    if (!pc_pad_content(in->budget, &in->content)) return (pc_bytes){0};
    return (pc_bytes){in->content.items, in->content.count - PC_CONTENT_PADDING};
}

/* Empties the scratch vectors, and frees those that hold more than `kept` bytes. */
static void recycle(pc_interpreter *in, size_t kept) {
#define RECYCLE(vector) pc_vector_recycle(in->budget, vector, kept)
    pc_drawing *drawing = &in->drawing;
    RECYCLE(&drawing->glyphs), RECYCLE(&drawing->shows), RECYCLE(&drawing->pens), RECYCLE(&drawing->fonts);
    RECYCLE(&drawing->colors), RECYCLE(&drawing->shapes), RECYCLE(&drawing->points), RECYCLE(&drawing->images);
    RECYCLE(&drawing->text), RECYCLE(&in->path.points), RECYCLE(&in->path.subpaths), RECYCLE(&in->operands.array);
    RECYCLE(&in->operands.decoded), RECYCLE(&in->saved), RECYCLE(&in->marks), RECYCLE(&in->content);
    RECYCLE(&in->form_bytes), RECYCLE(&in->object_stack), RECYCLE(&in->characters), RECYCLE(&drawing->inks);
    RECYCLE(&in->path.contours), RECYCLE(&in->insets), RECYCLE(&drawing->signs), RECYCLE(&drawing->symbols);
    RECYCLE(&drawing->paths), RECYCLE(&drawing->steps), RECYCLE(&drawing->dashes);
#undef RECYCLE
    pc_arena_clear(&in->arena);
    pc_map_free(in->budget, &in->loaded);
    pc_map_free(in->budget, &in->color_indexes);
}

static void start_page(pc_interpreter *in, const pc_page_source *page, const pc_page_request *request) {
    recycle(in, PC_MIN(KEPT_SCRATCH_BYTES, in->budget->limits.max_memory / 64));
    pc_fonts_begin(in->fonts);
    memset(&in->memos, 0, sizeof in->memos);
    const double *m = page->frame.to_page;
    pc_box whole = {0, 0, (float)page->frame.width, (float)page->frame.height};
    in->drawing.counts = (pc_page_counts){0};
    in->page = page;
    in->parts = request->parts;
    in->by_centre = request->has_clip;
    in->region = request->has_clip ? pc_box_intersection(whole, request->clip) : whole;
    in->graphics = (pc_graphics){
        .ctm = {m[0], m[1], m[2], m[3], m[4], m[5]}, .clip = whole, .stretch = 1, .line_width = 1, .group_alpha = 1};
    in->text_matrix = in->line_matrix = PC_IDENTITY;
    in->mark = (pc_mark){.mcid = -1};
    in->element = (pc_open_element){0};
    in->path.bounds = PC_EMPTY_BOX;
    in->path.sides = in->path.outlines = in->path.corner_count = in->path.curves = in->show_count = 0;
    in->path.clips = in->annotating = false;
    in->path.first_step = in->image_count = 0;
    in->left_out_paths = (pc_left_out){request->left_out_paths, request->left_out_path_count};
    in->left_out_images = (pc_left_out){request->left_out_images, request->left_out_image_count};
    pc_reset_paints(in);
}

pc_drawing *pc_interpret(pc_interpreter *in, const pc_page_source *page, const pc_page_request *request) {
    start_page(in, page, request);
    pc_graphics initial = in->graphics;
    pc_scope scope = {.resources = page->resources};
    pc_bound_work(in->budget);
    pc_run_content(in, &scope, read_page_content(in));
    in->graphics = initial;
    in->scope = &scope;
    pc_draw_annotations(in);
    pc_settle_stand_in(in);
    pc_place_insets(in);
    pc_lift_work_bound(in->budget);
    in->scope = NULL;
    if (request->has_clip) pc_crop_drawing(&in->drawing, request->clip);
    if (request->parts & PC_READ_NO_DRAWN_TEXT) in->drawing.glyphs.count = in->drawing.shows.count = 0;
    if (request->parts & PC_READ_NO_PICTURES) in->drawing.images.count = in->drawing.shapes.count = 0;
    in->graphics = initial;
    in->annotating = false;
    in->drawing.counts.placed_words = request->placed_count;
    for (uint32_t i = 0; i < request->placed_count && !pc_stopped(in->budget); i++)
        pc_place_text(in, &request->placed[i], request->placed_characters + request->placed[i].first);
    for (uint32_t i = 0; i < request->placed_rule_count; i++) pc_place_rule(in, request->placed_rules[i]);
    return pc_stopped(in->budget) ? NULL : &in->drawing;
}

pc_interpreter *pc_interpreter_new(pc_file *file) {
    pc_budget *budget = pc_file_budget(file);
    pc_interpreter *in = pc_allocate_zeroed(budget, sizeof *in);
    if (!in) return NULL;
    in->file = file;
    in->budget = in->arena.budget = budget;
    if ((in->fonts = pc_fonts_new(file))) return in;
    pc_release(budget, in, sizeof *in);
    return NULL;
}

void pc_interpreter_free(pc_interpreter *in) {
    if (!in) return;
    recycle(in, 0);
    pc_map_free(in->budget, &in->layers);
    pc_fonts_free(in->fonts);
    pc_release(in->budget, in, sizeof *in);
}
