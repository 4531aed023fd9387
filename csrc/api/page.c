/* Reading one page: the interpreter, then what its paint says about its text, then the assembly of that text. */
#include "api/engine.h"

enum {
    /* Unmapped glyphs appear as U+FFFD. The page counts as lost once one glyph in this many is unmapped. */
    GLYPHS_PER_LOSS = 2,
    LONGEST_QUOTED_NAME = 60,
    WORK_PER_WARNING = 256
};

typedef struct {
    int length;
    const char *text;
} quoted_name;

static quoted_name name_of(const pc_drawing *drawing, const pc_page_font *font) {
    pc_range name = font->name.length ? font->name : font->resource_name;
    return (quoted_name){(int)PC_MIN(name.length, (uint32_t)LONGEST_QUOTED_NAME),
                         name.length ? (const char *)drawing->text.items + name.start : ""};
}

static void warn_of_guesses(pc_budget *budget, const pc_drawing *drawing) {
    for (size_t i = 0; i < drawing->fonts.count; i++) {
        const pc_page_font *font = &drawing->fonts.items[i];
        if (!font->guessed || !pc_tick(budget, WORK_PER_WARNING)) continue;
        quoted_name name = name_of(drawing, font);
        pc_warn(budget, "font_guessed", "%u of the %u glyphs of font '%.*s' are read by their numbers and widths alone",
                font->guessed, font->shown, name.length, name.text);
    }
}

static void count_unmapped(pc_budget *budget, pc_drawing *drawing) {
    pc_page_counts *counts = &drawing->counts;
    counts->glyphs = (uint32_t)drawing->glyphs.count;
    uint32_t unmapped = 0;
    for (size_t i = 0; i < drawing->fonts.count; i++) unmapped |= drawing->fonts.items[i].unmapped;
    if (!unmapped) return;
    for (size_t i = 0; i < drawing->glyphs.count; i++)
        counts->unmapped_glyphs += (drawing->glyphs.items[i].text & PC_GLYPH_CHARACTER) == 0xFFFD;
    bool lost = (uint64_t)counts->unmapped_glyphs * GLYPHS_PER_LOSS >= counts->glyphs;
    for (size_t i = 0; i < drawing->fonts.count && counts->unmapped_glyphs && pc_tick(budget, WORK_PER_WARNING); i++) {
        const pc_page_font *font = &drawing->fonts.items[i];
        if (!font->unmapped) continue;
        quoted_name name = name_of(drawing, font);
        (lost ? pc_warn_lost : pc_warn)(budget, "unmapped_glyphs",
                                        "font '%.*s' does not say what %u of its %u glyphs mean", name.length,
                                        name.text, font->unmapped, font->shown);
    }
}

static void warn_of_hidden_text(pc_budget *budget, const pc_page_content *content) {
    size_t words = 0;
    for (size_t i = content->plane_ends[PC_PLANE_WATERMARK]; i < content->segments_count; i++)
        words += content->segments[i].word_count;
    if (words)
        pc_warn(budget, "hidden_text", "%zu %s covered, clipped away, transparent or in the colour of the background",
                words, words == 1 ? "word is" : "words are");
}

/* Fails the call if the Python objects for these records would pass max_memory; they take more than the engine's
 * arrays. Shapes and images that are read along with text are only measured, and so are not counted. */
static void charge_records(pc_budget *budget, const pc_page_content *content, uint32_t parts) {
    enum { BYTES_PER_RECORD = 320, BYTES_PER_POINT = 128, BYTES_PER_IMAGE = 2048, BYTES_PER_SYMBOL = 800 };
    enum { BYTES_PER_PATH = 1200, BYTES_PER_STEP = 400 };
    uint64_t records = content->segments_count + content->words_count + content->spans_count + content->chars_count;
    uint64_t size = records * BYTES_PER_RECORD;
    if (!(parts & PC_READ_SEGMENTS))
        size = content->shapes_count * BYTES_PER_RECORD + content->points_count * BYTES_PER_POINT +
               content->images_count * BYTES_PER_IMAGE;
    size += content->symbols_count * BYTES_PER_SYMBOL;
    size += content->paths_count * BYTES_PER_PATH + content->steps_count * BYTES_PER_STEP;
    if (size > budget->limits.max_memory - budget->memory)
        pc_fail(budget, PC_LIMIT_MEMORY, "what was asked of the page would need too much memory");
}

static bool is_whole_page(const pc_page_request *request) {
    return !request->has_clip && !request->placed_count && !request->placed_rule_count &&
           !request->left_out_path_count && !request->left_out_image_count;
}

/* Interprets a page. One that is read with folds has just been read without them, so that drawing may be at hand. */
static pc_drawing *draw_page(pc_document *doc, uint32_t index, const pc_page_source *page,
                             const pc_page_request *request) {
    pc_kept_page *kept = &doc->kept;
    kept->is_wanted |= request->fold_count > 0;
    if (!kept->is_wanted || !(request->parts & PC_READ_SPANS) || !is_whole_page(request))
        return pc_interpret(doc->interpreter, page, request);
    bool is_at_hand = request->fold_count && kept->index == index && kept->parts == request->parts;
    kept->parts = 0;
    if (is_at_hand) return pc_take_kept_drawing(doc->interpreter, &kept->drawing);
    pc_drawing *drawing = pc_interpret(doc->interpreter, page, request);
    if (drawing && !request->fold_count && pc_keep_drawing(&doc->budget, &kept->drawing, drawing))
        kept->index = index, kept->parts = request->parts;
    return pc_stopped(&doc->budget) ? NULL : drawing;
}

pc_status pc_page_read(pc_document *doc, double seconds, uint32_t index, const pc_page_request *request,
                       pc_page_content *content) {
    pc_budget *budget = &doc->budget;
    pc_page_source page;
    *content = (pc_page_content){0};
    if (!pc_engine_begin(doc, seconds)) return budget->status;
    if (!doc->interpreter && !(doc->interpreter = pc_interpreter_new(doc->file))) return budget->status;
    if (!doc->scene && !(doc->scene = pc_scene_new(budget))) return budget->status;
    if (!doc->assembler && !(doc->assembler = pc_assembler_new(budget))) return budget->status;
    pc_drawing *drawing = pc_file_page(doc->file, index, &page) ? draw_page(doc, index, &page, request) : NULL;
    if (!drawing) return budget->status;
    pc_leave_out_glyphs(doc->assembler, drawing, request);
    if (request->fold_count) {
        pc_fold_glyphs(doc->interpreter, request);
    } else { /* a page is folded only once it has been read whole */
        count_unmapped(budget, drawing);
        warn_of_guesses(budget, drawing);
    }
    if (pc_stopped(budget)) return budget->status;
    if (request->parts & PC_READ_SYMBOLS) {
        pc_read_inks(doc->scene, drawing, &page.frame, false);
        if (!pc_stopped(budget)) pc_list_symbols(doc->assembler, drawing);
    } else if (request->parts & PC_READ_SEGMENTS) {
        pc_read_inks(doc->scene, drawing, &page.frame, true);
        if (!pc_stopped(budget)) pc_leave_out_glyphs(doc->assembler, drawing, request); /* drawn bullets and boxes */
        if (!pc_stopped(budget)) pc_assemble(doc->assembler, drawing, request, content);
        if (!request->has_clip && !request->left_out_char_count) warn_of_hidden_text(budget, content);
    }
    if (drawing->text.count > UINT32_MAX) pc_fail(budget, PC_LIMIT_MEMORY, "the page holds more than 4 GB of text");
    content->frame = page.frame;
    content->counts = drawing->counts;
    content->text = drawing->text.items, content->text_count = drawing->text.count;
    content->fonts = drawing->fonts.items, content->fonts_count = drawing->fonts.count;
    content->colors = drawing->colors.items, content->colors_count = drawing->colors.count;
    content->shapes = drawing->shapes.items, content->shapes_count = drawing->shapes.count;
    content->points = drawing->points.items, content->points_count = drawing->points.count;
    content->paths = drawing->paths.items, content->paths_count = drawing->paths.count;
    content->steps = drawing->steps.items, content->steps_count = drawing->steps.count;
    content->dashes = drawing->dashes.items, content->dashes_count = drawing->dashes.count;
    content->images = drawing->images.items, content->images_count = drawing->images.count;
    content->symbols = drawing->symbols.items, content->symbols_count = drawing->symbols.count;
    charge_records(budget, content, request->parts);
    return budget->status;
}

pc_status pc_pages_read(pc_document *doc, double seconds, uint32_t first, uint32_t count,
                        const pc_page_request *request) {
    static const double LONGEST_CALL = 0.01; /* seconds; pages that are quick never look for an interrupt */
    pc_budget *budget = &doc->budget;
    double start = count > 1 ? pc_now() : 0, spent = 0;
    for (uint32_t index = first;; index++) {
        pc_page_content content;
        if (pc_page_read(doc, seconds < 0 ? seconds : PC_MAX(seconds - spent, 0), index, request, &content)) break;
        pc_sink_reply reply = budget->callbacks.take_page(budget->context, index, &content);
        if (reply == PC_SINK_FAILED) pc_fail(budget, PC_ERROR_NO_MEMORY, "the system is out of memory");
        if (reply != PC_SINK_HAS_ROOM || index + 1 - first >= count || budget->report.warning_count) break;
        if ((spent = pc_now() - start) > LONGEST_CALL) break;
    }
    return budget->status;
}
