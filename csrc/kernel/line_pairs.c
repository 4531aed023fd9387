/* Measures how a line stands to its neighbours. */
#include <math.h>

#include "kernel/lines.h"

enum { STANDS_ALONE = PC_STYLE_FLAG_FLOAT | PC_STYLE_FLAG_DISPLAY, UNSPACED_WORD = 2 };

double pc_room_left(const pc_line *line, const pc_line *following, double edge, const pc_room_settings *settings) {
    pc_utf8 text = following->text;
    const uint8_t *space = pc_find(text, " ");
    uint32_t letters = pc_is_unspaced(pc_first_of(text)) ? UNSPACED_WORD
                       : space                           ? pc_count_characters((pc_utf8){text.start, space}) + 1
                                                         : following->length;
    double width = following->right - following->left;
    /* If it is indented, it is the rest of an entry. */
    if (following->gap && following->left < line->left + settings->indent * line->size) width -= following->gap;
    return edge - line->right - width * letters / PC_MAX(following->length, 1u) - settings->ragged * line->size;
}

static bool is_stacked(const pc_line *above, const pc_line *line, const pc_join_settings *s) {
    double off_left = fabs(line->left - above->left);
    double off_centre = fabs(line->left + line->right - above->left - above->right) / 2;
    return above->size == line->size && !((above->flags ^ line->flags) & PC_STYLE_FLAGS) &&
           line->baseline - above->baseline < s->stacked_step * line->size &&
           PC_MIN(off_left, off_centre) < line->size && PC_MAX(above->length, line->length) <= s->longest_stacked &&
           !pc_has_byte(line->text, ':');
}

static bool is_contents_entry(const pc_line *line, const pc_join_settings *s) {
    return line->flags & PC_TRAIT_ENDS_LEADER ||
           (line->flags & PC_TRAIT_ENDS_DIGIT && line->gap > s->set_off * line->size);
}

static bool may_part(const pc_line *above, const pc_line *line, const pc_join_settings *s) {
    return line->flags & (PC_TRAIT_MAY_OPEN_MARKER | PC_TRAIT_MAY_BE_RULE | s->code) ||
           pc_may_be_decimal(pc_first_of(line->text)) || above->flags & PC_TRAIT_MAY_BE_RULE ||
           above->flags & line->flags & PC_TRAIT_MAY_END_NUMBER || above->gap > s->set_off * above->size;
}

/* Superscripts and circled numbers are digits too, though not decimal ones. */
static bool may_open_with_digit(const pc_line *line) {
    uint32_t first = pc_first_of(line->text);
    return first >= 0x80 || pc_is_digit((uint8_t)first);
}

bool pc_may_join(const pc_line *above, const pc_line *line, const pc_join_settings *s) {
    return !((above->flags | line->flags) & STANDS_ALONE ||
             line->baseline - above->baseline > s->longest_step * line->size);
}

unsigned pc_join_doubts(const pc_line *above, const pc_line *line, double score, double edge,
                        const pc_join_settings *s) {
    unsigned doubts = pc_last_of(above->text) == ',' && may_open_with_digit(line) ? PC_DOUBT_IN_INDEX : 0;
    if (score < s->joins) {
        doubts |= PC_DOUBT_UNLIKELY;
        if (!(score > s->may_join && is_stacked(above, line, s))) return doubts;
        doubts |= PC_DOUBT_STACKED;
    }
    if (s->code && above->flags & (PC_STYLE_FLAG_CODE | PC_STYLE_FLAG_OPENS_CODE)) doubts |= PC_DOUBT_AFTER_CODE;
    bool opens_lower = line->flags & PC_TRAIT_OPENS_LOWER;
    if (score > s->surely_joins && opens_lower &&
        !(line->flags & s->code || above->gap || above->flags & PC_TRAIT_ENDS_DIGIT))
        return doubts;
    if (is_contents_entry(above, s) && !(line->flags & s->code))
        return PC_DOUBT_UNLIKELY | (doubts & PC_DOUBT_IN_INDEX);
    if (may_part(above, line, s)) doubts |= PC_DOUBT_MAY_PART;
    if (!opens_lower && pc_room_left(above, line, edge, &s->room) > 0) doubts |= PC_DOUBT_HAS_ROOM;
    return doubts;
}

bool pc_goes_on_listing(const pc_line *first, const pc_line *above, const pc_line *line, const pc_listing_settings *s) {
    if (line->flags & STANDS_ALONE) return false;
    double step = (line->baseline - above->baseline) / line->size;
    if (line->flags & PC_STYLE_FLAG_CODE)
        return step < s->widest_step &&
               (step < s->line_step || line->left > first->left - s->widest_outdent * line->size);
    return line->flags & PC_STYLE_FLAG_OPENS_CODE && step < s->line_step &&
           line->left > first->left - s->indent * line->size;
}

/* Each line is compared with the largest so far, so that a superscript does not set the baseline. */
size_t pc_level_lines(const pc_line *const *lines, size_t count, double shift) {
    size_t end = 1;
    for (const pc_line *main = lines[0]; end < count; end++) {
        const pc_line *line = lines[end];
        double distance = fabs(line->baseline - main->baseline);
        if (distance > shift * PC_MAX(main->size, line->size) || distance >= PC_MIN(main->size, line->size)) break;
        if (line->size > main->size) main = line;
    }
    return end;
}

bool pc_is_evenly_spaced(const pc_line *const *lines, const pc_prose_settings *s) {
    const pc_line *outer = lines[0], *middle = lines[1], *inner = lines[2];
    double size = outer->size, step = fabs(middle->baseline - outer->baseline);
    if (step > s->widest_leading * size || fabs(fabs(inner->baseline - middle->baseline) - step) > s->same_step * size)
        return false;
    if (outer->gap || size != middle->size || outer->flags & PC_STYLE_FLAG_ARTIFACT) return false;
    const pc_line *upper = outer->baseline < middle->baseline ? outer : middle,
                  *lower = upper == outer ? middle : outer;
    return upper->right - upper->left > s->narrowest * size && upper->right > lower->right - s->ragged * size &&
           lower->left < upper->left + size;
}

pc_alignment pc_align(const pc_line *const *lines, size_t count, double left, double right,
                      const pc_alignment_settings *s) {
    const pc_line *first = lines[0], *last = lines[count - 1];
    double flush = s->flush * first->size;
    if (count == 1) {
        double indent = first->left - left;
        if (indent < s->least_indent * first->size) return PC_ALIGN_LEFT;
        if (fabs(indent - (right - first->right)) < first->size) return PC_ALIGN_CENTER;
        return right - first->right < flush && indent > (right - left) / 3 ? PC_ALIGN_RIGHT : PC_ALIGN_LEFT;
    }
    if (count > 2 && fabs(lines[1]->left - last->left) < flush) {
        if (fabs(first->right - lines[1]->right) < flush && fabs(first->right - lines[count - 2]->right) < flush)
            return PC_ALIGN_JUSTIFY;
    } else if (fabs(first->left - last->left) > flush) {
        if (fabs(first->left + first->right - last->left - last->right) < 2 * flush) return PC_ALIGN_CENTER;
        if (fabs(first->right - last->right) < flush && last->left - left > s->least_right_indent * first->size)
            return PC_ALIGN_RIGHT;
    }
    return PC_ALIGN_LEFT;
}
