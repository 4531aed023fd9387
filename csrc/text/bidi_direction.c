/* Decides which way a page reads, and the paragraph of a line. A PDF states neither, and the first letter (P2) cannot
 * be found before the direction is known, so several signs vote. */
#include "text/bidi.h"

/* Shares of a page's letters that are right-to-left. Between them, a page is in two languages. */
static const float RIGHT_TO_LEFT_PAGE = 0.6f, LEFT_TO_RIGHT_PAGE = 0.25f;
/* All in ems. */
static const float FLUSH = 0.1f;  /* edges that are aligned differ by less */
static const float RAGGED = 1;    /* and those that are not by more */
static const float NEXT_LINE = 3; /* from baseline to baseline, across a paragraph's margin */
/* The weight of each sign. Punctuation and the order of drawing follow from the direction; the rest only go with it. */
enum { DRAWING_VOTES = 12, PUNCTUATION_VOTES = 6, ALIGNMENT_VOTES = 3, MOST_WORDS_VOTES = 3, PAGE_VOTES = 2 };
enum { NEARBY_BUILDERS = 12, LONGEST_MARKER = 2 };

void pc_judge_direction(pc_assembler *as) {
    uint32_t traits = 0;
    as->right_to_left_share = 0;
    for (size_t i = 0; i < as->builders.count; i++) traits |= as->builders.items[i].whole.traits;
    if (PC_LIKELY(!(traits & PC_HAS_RIGHT_TO_LEFT))) return;
    size_t letters = 0, leftward = 0;
    for (const pc_text_run *run = as->runs.items; run != PC_END(as->runs); run++) {
        if (!pc_tick(as->budget, run->end - run->first)) return;
        for (uint32_t i = run->first; i < run->end; i++) {
            uint8_t type = pc_bidi_type_of(pc_character(&as->drawing->glyphs.items[i]));
            letters += pc_is_bidi_letter(type), leftward += pc_is_leftward(type);
        }
    }
    as->right_to_left_share = letters ? (float)leftward / (float)letters : 0;
    for (size_t i = 0; i < as->builders.count; i++)
        as->builders.items[i].whole.traits |= PC_HAS_RIGHT_TO_LEFT | PC_HAS_WIDE_CHARACTERS;
}

bool pc_is_right_to_left_page(const pc_assembler *as) {
    return as->right_to_left_share > RIGHT_TO_LEFT_PAGE;
}

static int sign(int number) {
    return (number > 0) - (number < 0);
}

/* The nearest line above (`step` -1) or below (1) that overlaps this one, or null. Builders are sorted by baseline. */
static const pc_text_run *neighbour(const pc_assembler *as, const pc_line_builder *builder, int step) {
    const pc_text_run *line = &builder->whole;
    size_t index = (size_t)(builder - as->builders.items);
    for (int tried = 0; tried < NEARBY_BUILDERS && (index += (size_t)step) < as->builders.count; tried++) {
        const pc_text_run *other = &as->builders.items[index].whole;
        float distance = fabsf(other->baseline - line->baseline);
        if (other->angle != line->angle || distance > NEXT_LINE * line->size) break;
        if (distance > line->size / 2 && other->left < line->right && other->right > line->left) return other;
    }
    return NULL;
}

/* 1 if the line is flush right with its neighbours and ragged left, -1 for the opposite, or 0. */
static int alignment(const pc_assembler *as, const pc_line_builder *builder) {
    int lead = 0;
    for (int step = -1; step <= 1; step += 2) {
        const pc_text_run *line = &builder->whole, *other = neighbour(as, builder, step);
        if (!other) continue;
        float left = fabsf(other->left - line->left) / line->size;
        float right = fabsf(other->right - line->right) / line->size;
        lead += (right < FLUSH && left > RAGGED) - (left < FLUSH && right > RAGGED);
    }
    return sign(lead);
}

/* The type of the nearest letter or digit on one side of `index`, or PC_BIDI_NEUTRAL if there is none. */
static uint8_t type_beside(const pc_bidi_text *line, uint32_t index, int step) {
    enum { FARTHEST = 8 }; /* signs in a row; more are a leader */
    for (int tried = 0; tried < FARTHEST; tried++) {
        if ((index += (uint32_t)step) >= line->end) return PC_BIDI_NEUTRAL;
        if (pc_is_alphanumeric(line->places[index].type)) return line->places[index].type;
    }
    return PC_BIDI_DIGIT;
}

/* Punctuation at an edge, or between letters of two directions, takes the paragraph's direction (N2). Returns by how
 * many such marks that have their word on the right lead. */
static int punctuation_lead(const pc_bidi_text *line) {
    int lead = 0;
    for (uint32_t i = 0; i < line->end; i++) {
        if (!pc_ends_clause(pc_character(&line->glyphs[i]))) continue;
        uint32_t before = pc_bidi_character(line, i - 1), after = pc_bidi_character(line, i + 1);
        if (before == '.' || after == '.') continue; /* an ellipsis may also start a line */
        uint8_t left = type_beside(line, i, -1), right = type_beside(line, i, 1);
        bool parts_directions =
            pc_is_bidi_letter(left) && pc_is_bidi_letter(right) && pc_is_leftward(left) != pc_is_leftward(right);
        if (before == ' ' && after != ' ') lead += i == 0 || parts_directions;
        if (before != ' ' && after == ' ') lead -= i + 1 == line->end || parts_directions;
    }
    return lead;
}

/* True if the line has a bullet, or a number and a point, at its left (`step` 1) or right (-1) end. */
static bool has_marker(const pc_bidi_text *line, int step) {
    enum { BULLET = 0x2022 };
    uint32_t at = step > 0 ? 0 : line->end - 1, digits = 0;
    for (; at < line->end && digits < LONGEST_MARKER && pc_is_bidi_digit(line->places[at].type); digits++)
        at += (uint32_t)step;
    return pc_bidi_character(line, at) == (digits ? '.' : BULLET) &&
           pc_bidi_character(line, at + (uint32_t)step) == ' ';
}

static bool is_drawn_from_the_right(const pc_bidi_text *line) {
    return line->glyphs[line->end - 1].show < line->glyphs[0].show && pc_habits_of(line).in_reading_order;
}

/* True if the line is one number, with its minus or percent sign where a right-to-left paragraph puts it. On any other
 * page, the sign must also have been drawn as a run of its own. */
static bool has_displaced_sign(const pc_assembler *as, const pc_bidi_text *line) {
    uint32_t last = line->end - 1, at = line->places[last].type == PC_BIDI_SIGN ? last : 0;
    if (!last || (!at && pc_bidi_character(line, 0) != '%')) return false;
    for (uint32_t i = 0; i < line->end; i++)
        if (i != at && line->places[i].type != PC_BIDI_DIGIT && line->places[i].type != PC_BIDI_SEPARATOR) return false;
    return pc_is_right_to_left_page(as) || pc_drawn_apart(line, at, at ? at - 1 : 1);
}

/* For a line of only Latin or numbers. It is left as it stands, unless something shows that it was reordered. */
static bool is_foreign_line_leftward(const pc_assembler *as, const pc_line_builder *builder, const pc_bidi_text *line,
                                     bool has_letters) {
    if (!has_letters && has_displaced_sign(as, line)) return true;
    if (!pc_is_right_to_left_page(as)) return false;
    if (is_drawn_from_the_right(line) || (!has_letters && has_marker(line, -1))) return true;
    if (line->end == 1 || punctuation_lead(line) <= 0) return false;
    return pc_drawn_apart(line, 0, 1) || (has_letters && alignment(as, builder) > 0);
}

bool pc_reads_leftwards(const pc_assembler *as, const pc_line_builder *builder, const pc_bidi_text *line) {
    int words[2] = {0}, ends = 0, way = 0; /* words: Latin, then right-to-left */
    bool has_arabic_digits = false, in_word = false;
    for (uint32_t i = 0; i < line->end; i++) {
        uint8_t type = line->places[i].type;
        has_arabic_digits |= type == PC_BIDI_ARABIC_DIGIT;
        in_word &= pc_character(&line->glyphs[i]) != ' ';
        if (!pc_is_bidi_letter(type)) continue;
        int own = pc_is_leftward(type) ? 1 : -1;
        words[own > 0] += !in_word || own != way;
        if (!way) ends = own;
        way = own, in_word = true;
    }
    if (!words[1] && (words[0] || !has_arabic_digits)) return is_foreign_line_leftward(as, builder, line, words[0]);
    int votes = PUNCTUATION_VOTES * sign(punctuation_lead(line) + has_marker(line, -1) - has_marker(line, 1));
    if (!words[0]) return votes >= 0 || is_drawn_from_the_right(line);
    votes += DRAWING_VOTES * is_drawn_from_the_right(line) + ends + way;
    bool is_lopsided = PC_MAX(words[0], words[1]) > 2 * PC_MIN(words[0], words[1]);
    votes += (is_lopsided ? MOST_WORDS_VOTES : 1) * sign(words[1] - words[0]);
    votes += PAGE_VOTES * (pc_is_right_to_left_page(as) - (as->right_to_left_share < LEFT_TO_RIGHT_PAGE));
    votes += ALIGNMENT_VOTES * alignment(as, builder);
    return votes ? votes > 0 : as->right_to_left_share > 0.5f;
}
