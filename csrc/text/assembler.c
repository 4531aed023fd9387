#include "text/assembler.h"

#include "base/sort.h"

enum { KEPT_SCRATCH_BYTES = 4 << 20 };
/* The layout's cost grows with the segments, so max_glyphs bounds them too. FREE_SEGMENTS are always allowed, as a page
 * of tiny tables has that many. */
enum { GLYPHS_PER_SEGMENT = 8, FREE_SEGMENTS = 10000 };

static void add_segment(pc_assembler *as, const pc_line_builder *builder) {
    const pc_text_run *whole = &builder->whole;
    const pc_glyph *glyphs = as->drawing->glyphs.items + whole->first;
    size_t count = whole->end - whole->first;
    pc_glyph typical = {.text = glyphs[count / 2].text, .show = whole->show};
    pc_segment *segment = &as->segments.items[as->segments.count];
    static const pc_segment EMPTY;
    *segment = EMPTY;
    segment->box = whole->box;
    segment->left = whole->left, segment->right = whole->right, segment->baseline = whole->baseline;
    segment->angle = whole->angle;
    segment->ends_in_space = (whole->traits & PC_HAS_LAST_SPACE) != 0;
    segment->drawn = whole->first;
    bool has_scripts = false;
    if (whole->next != builder->last || whole->traits & ~(PC_HAS_WIDE_CHARACTERS | PC_HAS_LAST_SPACE)) {
        pc_gather_line(as, builder);
        if (pc_stopped(as->budget)) return;
        if (whole->traits & PC_HAS_ACCENTS) pc_join_accents(&as->line);
        if (whole->traits & PC_HAS_SPACED_LETTERS) pc_close_letter_spacing(as);
        if (whole->traits & PC_HAS_SHIFTS) has_scripts = pc_convert_scripts(as);
        if (whole->traits & PC_HAS_RIGHT_TO_LEFT) {
            pc_insert_spaces(as, as->line.items, as->line.count);
            segment->right_to_left = pc_order_logically(as, builder);
        }
        glyphs = as->line.items;
        count = as->line.count;
    }
    bool is_ascii = !has_scripts && !(whole->traits & (PC_HAS_WIDE_CHARACTERS | PC_HAS_ACCENTS));
    if (!(segment->word_count = pc_write_text(as, glyphs, count, is_ascii, &segment->text))) return;
    pc_set_style(&segment->style, as->drawing, &typical);
    if (as->parts & PC_READ_WORDS && is_ascii && !(whole->traits & PC_HAS_RIGHT_TO_LEFT))
        pc_write_ascii_words(as, glyphs, count, segment);
    if (as->parts & (PC_READ_SPANS | PC_READ_CHARS) || (as->parts & PC_READ_WORDS && !segment->words.length)) {
        pc_insert_spaces(as, glyphs, count);
        if (pc_stopped(as->budget)) return;
        if (as->parts & PC_READ_SPANS && pc_mark_underlines(as, whole)) /* the words have to show it too */
            as->words.count -= segment->words.length, segment->words.length = 0;
        pc_write_records(as, segment);
    }
    as->segments.count++;
}

/* Turns `drawn` from the number of a glyph into a rank among the segments. */
static void rank_by_drawing(pc_assembler *as) {
    pc_segment *segments = as->segments.items;
    size_t count = as->segments.count;
    uint64_t *keys = pc_take_keys(as, count);
    if (!keys) return;
    for (size_t i = 0; i < count; i++) keys[i] = (uint64_t)segments[i].drawn << 32 | i;
    pc_sort_keys(keys, count, keys + count);
    for (size_t i = 0; i < count; i++) segments[(uint32_t)keys[i]].drawn = (uint32_t)i;
}

static void recycle(pc_assembler *as, size_t kept) {
#define RECYCLE(vector) pc_vector_recycle(as->budget, &as->vector, kept)
    RECYCLE(runs), RECYCLE(builders), RECYCLE(keys), RECYCLE(line), RECYCLE(spare), RECYCLE(directions);
    RECYCLE(rules), RECYCLE(segments), RECYCLE(words), RECYCLE(spans), RECYCLE(chars);
#undef RECYCLE
}

void pc_assemble(pc_assembler *as, pc_drawing *drawing, const pc_page_request *request, pc_page_content *content) {
    recycle(as, PC_MIN(KEPT_SCRATCH_BYTES, as->budget->limits.max_memory / 64));
    as->drawing = drawing;
    as->parts = request->parts;
    as->word_margin = request->word_margin;
    as->rules_angle = -1;
    pc_turn_vertical_text(as);
    pc_find_text_runs(as);
    if (!pc_stopped(as->budget)) pc_build_lines(as);
    if (!pc_stopped(as->budget)) pc_attach_stray_scripts(as);
    if (as->builders.count > PC_MAX(as->budget->limits.max_glyphs / GLYPHS_PER_SEGMENT, FREE_SEGMENTS))
        pc_fail(as->budget, PC_LIMIT_GLYPHS, "the page's text is scattered in too many pieces");
    if (pc_stopped(as->budget) || !pc_vector_reserve(as->budget, &as->segments, as->builders.count)) return;
    size_t ends[PC_COUNT(content->plane_ends)] = {0};
    pc_judge_direction(as);
    for (size_t i = 0; i < as->builders.count; i++) {
        const pc_line_builder *builder = &as->builders.items[i];
        if (!pc_tick(as->budget, 64 + 4 * (size_t)(builder->whole.end - builder->whole.first))) return;
        if (builder->whole.next != PC_NO_TEXT_RUN) add_segment(as, builder);
        ends[builder->whole.plane] = as->segments.count;
    }
    for (size_t i = 0, end = 0; i < PC_COUNT(ends); i++) content->plane_ends[i] = end = PC_MAX(end, ends[i]);
    rank_by_drawing(as);
    content->segments = as->segments.items, content->segments_count = as->segments.count;
    content->words = as->words.items, content->words_count = as->words.count;
    content->spans = as->spans.items, content->spans_count = as->spans.count;
    content->chars = as->chars.items, content->chars_count = as->chars.count;
}

pc_assembler *pc_assembler_new(pc_budget *budget) {
    pc_assembler *as = pc_allocate_zeroed(budget, sizeof *as);
    if (as) as->budget = budget;
    return as;
}

void pc_assembler_free(pc_assembler *as) {
    if (!as) return;
    recycle(as, 0);
    pc_release(as->budget, as, sizeof *as);
}
