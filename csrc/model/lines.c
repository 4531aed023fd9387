/* Measures each line of a page once, for the features of joins and of headings. */
#include <math.h>

#include "kernel/span_flags.h"
#include "model/model.h"

static const float ALL_CAPITALS = 0.9f; /* of the letters; a line in capitals is a style of its own */
enum { FEWEST_CAPITALS = 4 };           /* fewer are an abbreviation */

static const float WIDE_WORD_EMS = 2; /* text without spaces may break after a character or two */

/* Sets the styles at the line's two ends. A bullet, a number or a footnote's mark does not count. */
static void read_spans(const pc_page_content *content, const int32_t *ids, size_t count, const pc_segment *main,
                       pc_text_line *line) {
    const pc_piece *first = NULL, *last = NULL;
    uint32_t total = 0, bold = 0, underlined = 0, lead_in = 0;
    bool is_opening = true;
    for (size_t i = 0; i < count; i++) {
        const pc_segment *segment = &content->segments[ids[i]];
        for (const pc_piece *span = content->spans + segment->spans.start, *end = span + segment->spans.length;
             span < end; span++) {
            unsigned flags = pc_span_flags(content, span, segment, main);
            if (flags & (PC_STYLE_FLAG_RAISED | PC_STYLE_FLAG_LOWERED) ||
                !pc_has_letter(content->text + span->text.start, span->text.length))
                continue;
            if (!first) first = span;
            is_opening &= span->style.font == first->style.font && span->style.fill == first->style.fill &&
                          span->style.flags == first->style.flags;
            lead_in += is_opening ? span->text.length : 0;
            total += span->text.length;
            bold += flags & PC_STYLE_FLAG_BOLD ? span->text.length : 0;
            underlined += flags & PC_STYLE_FLAG_UNDERLINED ? span->text.length : 0;
            last = span;
        }
    }
    line->style = line->opening = line->closing = pc_type_style_of(content, &main->style);
    if (!first) {
        line->bold_share = line->style.flags & PC_STYLE_FLAG_BOLD;
        line->lead_in = 1;
        return;
    }
    if (2 * underlined > total) line->style.flags |= PC_STYLE_FLAG_UNDERLINED;
    line->opening = line->closing = line->style;
    if (lead_in < total || first->style.font != main->style.font) {
        line->opening = pc_type_style_of(content, &first->style);
        line->closing = pc_type_style_of(content, &last->style);
    }
    line->bold_share = (float)bold / (float)total;
    line->lead_in = (float)lead_in / (float)total;
}

static void measure_first_word(const pc_upright_page *upright, const int32_t *ids, size_t count, pc_text_line *line) {
    const pc_segment *segment = &upright->content->segments[ids[0]];
    const pc_item *item = &upright->items[ids[0]];
    const pc_piece *words = upright->content->words + segment->words.start;
    line->first_word = item->right - item->left;
    line->hang = count > 1 ? upright->items[ids[1]].left : line->left;
    if (segment->words.length > 1) {
        pc_upright_page own = {.angle = segment->angle, .is_mirrored = upright->is_mirrored};
        pc_box first = pc_upright_box(&own, words[0].box);
        line->first_word = first.x1 - first.x0;
        line->hang = item->against ? line->left : pc_upright_box(&own, words[1].box).x0;
    }
    if (line->wording.wide) line->first_word = PC_MIN(line->first_word, WIDE_WORD_EMS * line->style.size);
}

static pc_text_line measure(const pc_upright_page *upright, const pc_artwork *artwork, const int32_t *ids, size_t count,
                            const pc_segment *main) {
    const pc_page_content *content = upright->content;
    const pc_item *item = &upright->items[main ? main - content->segments : ids[0]];
    pc_text_line line = {.left = item->left,
                         .right = item->right,
                         .baseline = main ? item->baseline : item->bottom,
                         .top = item->top,
                         .bottom = item->bottom,
                         .style = {.size = item->size},
                         .panel = PC_NO_PANEL,
                         .is_float = !main};
    if (!main) return line;
    line.left = INFINITY, line.right = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        const pc_item *part = &upright->items[ids[i]];
        pc_range text = content->segments[ids[i]].text;
        if (i) line.gap = PC_MAX(line.gap, PC_MAX(part->left - line.right, line.left - part->right));
        line.left = PC_MIN(line.left, part->left), line.right = PC_MAX(line.right, part->right);
        pc_read_wording(&line.wording, content->text + text.start, text.length);
    }
    if (pc_opens_with_symbol(content, ids, count))
        line.wording.lead = PC_LEAD_BULLET, line.wording.first = PC_SIGN_SYMBOL;
    read_spans(content, ids, count, main, &line);
    measure_first_word(upright, ids, count, &line);
    float middle = (line.top + line.bottom) / 2, slack = PC_MIN(line.style.size, (line.right - line.left) / 2);
    line.panel = pc_panel_at(artwork, (pc_box){line.left + slack, middle, line.right - slack, middle});
    return line;
}

void pc_add_text_column(const pc_upright_page *upright, pc_text_page *page, const int32_t *flow, size_t count) {
    pc_text_column column = {INFINITY, -INFINITY, (uint32_t)page->count, 0};
    for (size_t start = 0, length; start < count; start += PC_MAX(length, 1u)) {
        const pc_segment *main = pc_main_segment(upright->content, flow + start, count - start, &length);
        if (flow[start] < 0) continue;
        pc_text_line *line = &page->lines[page->count++];
        *line = measure(upright, &page->artwork, flow + start, length, main);
        line->column = (uint32_t)page->column_count;
        if (!line->is_float)
            column.left = PC_MIN(column.left, line->left), column.right = PC_MAX(column.right, line->right);
    }
    column.end = (uint32_t)page->count;
    page->columns[page->column_count++] = column;
}

static bool is_in_capitals(const pc_text_line *line) {
    return pc_letters(&line->wording) >= FEWEST_CAPITALS && pc_capital_share(&line->wording) > ALL_CAPITALS;
}

static bool belongs_to(const pc_style_group *group, const pc_text_line *line) {
    return pc_same_type_style(&group->style, &line->style) && group->in_capitals == is_in_capitals(line);
}

void pc_group_styles(pc_text_page *page) {
    size_t index = 0;
    for (size_t i = 0; i < page->count; i++) {
        const pc_text_line *line = &page->lines[i];
        if (!page->group_count || !belongs_to(&page->groups[index], line)) {
            size_t most = PC_MIN(page->group_count, PC_MOST_STYLE_GROUPS - 1u);
            for (index = 0; index < most && !belongs_to(&page->groups[index], line);) index++;
        }
        pc_style_group *group = &page->groups[index];
        if (index == page->group_count)
            page->groups[page->group_count++] =
                (pc_style_group){.style = line->style, .in_capitals = is_in_capitals(line), .least_step = PC_FAR};
        page->groups_of_lines[i] = (uint8_t)index;
        if (line->is_float) continue;
        group->lines++;
        group->closed_lines += line->wording.last == PC_SIGN_STOP;
        group->characters += pc_text_length(&line->wording);
        page->characters += pc_text_length(&line->wording);
        if (pc_letters(&line->wording) > 2) page->largest_size = PC_MAX(page->largest_size, line->style.size);
        if (!i || page->groups_of_lines[i - 1] != index || line[-1].column != line->column) continue;
        float step = (line->baseline - line[-1].baseline) / line->style.size;
        if (step > 0.8f) group->least_step = PC_MIN(group->least_step, step);
    }
}
