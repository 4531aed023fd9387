/* Decides which gaps separate words, and closes up letter-spaced text. */
#include "text/assembler.h"

/* All in ems. */
static const float LEAST_TRACKING = 0.04f; /* smaller gaps are rounding */
static const float EVEN = 0.035f;          /* how much gaps may differ and still be the same tracking */
static const float WORD_BEYOND_TRACKING = 0.12f;
static const float NARROWEST_SPACE = 0.2f; /* even gaps under this cannot be single letters used as words */
enum { FEWEST_GAPS = 3, FEWEST_CAPITALS = 5, SAMPLED_GAPS = 15 };

bool pc_gap_parts_words(const pc_assembler *as, const pc_glyph *before, const pc_glyph *glyph, float gap) {
    if (gap <=
        as->word_margin * PC_MAX(pc_pen_of(as->drawing, before->show)->em, pc_pen_of(as->drawing, glyph->show)->em))
        return false;
    pc_character_class class = pc_class_of(pc_character(glyph));
    if (class == PC_CLASS_MARK && glyph->right <= glyph->left) return false;
    return class != PC_CLASS_UNSPACED || pc_class_of(pc_character(before)) != PC_CLASS_UNSPACED;
}

static float gap_before(const pc_glyph *glyph) {
    return glyph->left - glyph[-1].right;
}

/* A low median of the first gaps: kerned pairs lie under it, and the spaces between words above. */
static float usual_gap(const pc_glyph *glyphs, size_t count) {
    float gaps[SAMPLED_GAPS] = {0};
    size_t sampled = PC_MIN(count - 1, (size_t)SAMPLED_GAPS);
    for (size_t i = 0, j; i < sampled; i++) {
        float gap = gap_before(&glyphs[i + 1]);
        for (j = i; j && gaps[j - 1] > gap; j--) gaps[j] = gaps[j - 1];
        gaps[j] = gap;
    }
    return gaps[(sampled - 1) / 2];
}

/* Removes the word breaks within a stretch of glyphs that all stand apart, if it is letter-spaced text and not a row of
 * single letters or digits: its gaps must be even, and something else must show where words end. */
static void close_stretch(const pc_assembler *as, pc_glyph *glyphs, size_t count, bool line_has_spaces) {
    const pc_pen *pen = pc_pen_of(as->drawing, glyphs[count / 2].show);
    float tracking = usual_gap(glyphs, count), word_gap = tracking + WORD_BEYOND_TRACKING * pen->em;
    size_t even = 0, wider = 0, letters = 0, capitals = 0, drawn_spaces = 0;
    for (size_t i = 0; i < count; i++) {
        pc_character_class class = pc_class_of(pc_character(&glyphs[i]));
        capitals += class == PC_CLASS_CAPITAL;
        letters += (class == PC_CLASS_CAPITAL || class == PC_CLASS_LETTER || class == PC_CLASS_RIGHT_TO_LEFT) &&
                   pc_pen_of(as->drawing, glyphs[i].show)->style.font == pen->style.font; /* a formula changes font */
        if (i == 0) continue;
        even += fabsf(gap_before(&glyphs[i]) - tracking) <= EVEN * pen->em;
        wider += gap_before(&glyphs[i]) > word_gap;
        drawn_spaces += (glyphs[i].text & PC_GLYPH_AFTER_SPACE) != 0;
    }
    if (2 * (even + wider) < count || 2 * even < count - 1 - wider || 2 * drawn_spaces >= count) return;
    bool is_stated = fabsf(pen->spacing - tracking) <= EVEN * pen->em;
    bool is_tight = tracking < NARROWEST_SPACE * pen->em;
    bool has_words = line_has_spaces || wider > 0 || (capitals >= FEWEST_CAPITALS && capitals == letters);
    if (3 * letters >= 2 * count ? !(is_stated || is_tight || has_words) : !(is_stated && (is_tight || drawn_spaces)))
        return;
    for (size_t i = 1; i < count; i++)
        if (gap_before(&glyphs[i]) <= word_gap) glyphs[i].text &= ~(uint32_t)PC_GLYPH_AFTER_GAP;
}

void pc_close_letter_spacing(pc_assembler *as) {
    pc_glyph *glyphs = as->line.items;
    size_t count = as->line.count;
    uint32_t flags = 0;
    for (size_t i = 1; i < count; i++) flags |= glyphs[i].text;
    for (size_t start = 0, end; start < count; start = end) {
        float least = LEAST_TRACKING * pc_pen_of(as->drawing, glyphs[start].show)->em;
        for (end = start + 1; end < count; end++) {
            /* One kerned pair, or the letters of a ligature, do not end the stretch. */
            bool goes_on = end - start > 2 && end + 2 < count && gap_before(&glyphs[end + 1]) > least &&
                           gap_before(&glyphs[end + 2]) > least;
            if (gap_before(&glyphs[end]) <= least && !goes_on) break;
        }
        /* The glyphs at its ends may be those of ordinary words. */
        size_t first = start + (start > 0), stop = end - (end < count);
        if (stop > first + FEWEST_GAPS) close_stretch(as, glyphs + first, stop - first, flags & PC_GLYPH_AFTER_SPACE);
    }
}

void pc_insert_spaces(pc_assembler *as, const pc_glyph *glyphs, size_t count) {
    pc_glyphs spaced = as->spare;
    spaced.count = 0;
    if (pc_vector_reserve(as->budget, &spaced, 2 * count)) {
        pc_glyph *out = spaced.items;
        bool parts = false;
        for (const pc_glyph *glyph = glyphs; glyph < glyphs + count; glyph++) {
            parts |= (glyph->text & PC_GLYPH_STARTS_WORD) != 0;
            if (!pc_character(glyph)) continue;
            if (parts && out > spaced.items) {
                float left = PC_MIN(out[-1].right, glyph->left);
                *out = (pc_glyph){left, glyph->left, (out[-1].text & PC_GLYPH_HIDDEN) | ' ', out[-1].show};
                out++;
            }
            parts = false;
            *out = *glyph;
            out++->text &= ~(uint32_t)PC_GLYPH_STARTS_WORD;
        }
        spaced.count = (size_t)(out - spaced.items);
    }
    as->spare = as->line;
    as->line = spaced;
}
