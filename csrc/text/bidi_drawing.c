/* Reads from the way that a line was drawn where its writer cut it into runs of one direction. */
#include "text/bidi.h"

static const float NARROWEST_SPACE = 0.1f; /* ems */

static uint32_t show_at(const pc_bidi_text *text, uint32_t index) {
    return text->glyphs[index].show;
}

static uint16_t object_of(const pc_bidi_text *text, uint32_t show) {
    return text->drawing->shows.items[show].text_object;
}

static bool share_object(const pc_bidi_text *text, uint32_t left, uint32_t right) {
    return object_of(text, show_at(text, left)) == object_of(text, show_at(text, right));
}

static bool share_style(const pc_bidi_text *text, uint32_t show, uint32_t other_show) {
    const pc_style *one = &pc_pen_of(text->drawing, show)->style, *other = &pc_pen_of(text->drawing, other_show)->style;
    return one->font == other->font && one->size == other->size && one->fill == other->fill;
}

/* True if another text object was drawn between those of the two glyphs. It ends just before that of the right one. */
static bool has_object_between(const pc_bidi_text *text, uint32_t left, uint32_t right) {
    uint32_t from = show_at(text, left), to = show_at(text, right);
    return to > from + 1 && object_of(text, to - 1) != object_of(text, from) &&
           object_of(text, to - 1) != object_of(text, to);
}

static bool has_space_between(const pc_bidi_text *text, uint32_t left, uint32_t right) {
    while (++left < right)
        if (pc_character(&text->glyphs[left]) == ' ') return true;
    return false;
}

/* True if two right-to-left words are in one text object, or apart only as their font lacks a space. */
static bool are_drawn_together(const pc_bidi_text *text, uint32_t left, uint32_t right) {
    uint32_t from = show_at(text, left), to = show_at(text, right);
    if (share_object(text, left, right)) return true;
    return has_object_between(text, left, right) ? !share_style(text, to - 1, to) : !share_style(text, from, to);
}

pc_drawing_habits pc_habits_of(const pc_bidi_text *text) {
    size_t forwards = 0, backwards = 0, unbroken = 0, together = 0, apart = 0;
    bool has_letters = false;
    for (uint32_t left = PC_NO_GLYPH, right = text->first; right < text->end; right++) {
        uint8_t type = text->places[right].type;
        if (!pc_is_alphanumeric(type)) continue;
        has_letters |= pc_is_leftward(type);
        if (left != PC_NO_GLYPH) {
            bool is_backward = show_at(text, right) < show_at(text, left);
            if (pc_is_leftward(type) != pc_is_leftward(text->places[left].type)) {
                backwards += is_backward, forwards += !is_backward;
                unbroken += share_object(text, left, right);
            } else if (!pc_is_leftward(type) && right == left + 1) {
                if (is_backward) return (pc_drawing_habits){0}; /* even words and numbers are drawn from the right */
            } else if (pc_is_leftward(type) && right == left + 2 && pc_character(&text->glyphs[left + 1]) == ' ') {
                bool is_together = are_drawn_together(text, left, right);
                together += is_together, apart += !is_together;
            }
        }
        left = right;
    }
    if (!has_letters) backwards = show_at(text, text->end - 1) < show_at(text, text->first);
    return (pc_drawing_habits){.in_reading_order = backwards && !forwards,
                               .object_per_run = !unbroken && together >= apart,
                               .keeps_words = together > apart};
}

pc_link pc_link_between(const pc_bidi_text *text, pc_drawing_habits habits, uint32_t left, uint32_t right) {
    uint32_t from = show_at(text, left), to = show_at(text, right);
    if (habits.in_reading_order && to < from) return PC_LINK_CUT;
    if (habits.in_reading_order || (habits.object_per_run && share_object(text, left, right)))
        return habits.keeps_words || has_space_between(text, left, right) ? PC_LINK_JOINED : PC_LINK_UNKNOWN;
    bool is_parted = habits.object_per_run && has_object_between(text, left, right) && share_style(text, to - 1, to);
    return is_parted ? PC_LINK_PARTED : PC_LINK_UNKNOWN;
}

bool pc_drawn_apart(const pc_bidi_text *text, uint32_t left, uint32_t right) {
    return !share_object(text, left, right) && share_style(text, show_at(text, left), show_at(text, right));
}

/* The space between the two has the level of the line, unless both are in one right-to-left stretch. */
bool pc_drawn_as_sequel(const pc_bidi_text *line, uint32_t digit, uint32_t right) {
    uint32_t from = show_at(line, digit), to = show_at(line, right);
    if (to < from) return true;
    if (share_object(line, digit, right)) return false;
    const pc_show_op *show = &line->drawing->shows.items[to];
    bool starts_with_space = line->glyphs[right].left - show->left > NARROWEST_SPACE * pc_pen_of(line->drawing, to)->em;
    if (starts_with_space || object_of(line, to - 1) == object_of(line, to)) return true;
    return has_object_between(line, digit, right) && !share_style(line, to - 1, to); /* the font lacks a space */
}
