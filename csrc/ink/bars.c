/* Thin, level rules that are part of the text: strikeouts, the underscores that TeX draws, and the bars of fractions.
 */
#include "ink/scene.h"

/* All in ems. A rise is the height above the baseline. */
static const float LOWEST_STRIKE = 0.15f, HIGHEST_STRIKE = 0.5f, THICKEST_STRIKE = 0.25f;
static const float LONGEST_OVERHANG = 0.75f; /* a strikeout may take in a space at its end; a border runs on */
static const float TOUCHING = 0.17f;
static const float SHORTEST_UNDERSCORE = 0.2f, LONGEST_UNDERSCORE = 0.65f, THICKEST_UNDERSCORE = 0.1f;
static const float LOWEST_UNDERSCORE = -0.03f, HIGHEST_UNDERSCORE = 0.06f; /* an underlined space is lower */
static const float WIDEST_SPACE = 0.7f;
static const float LOWEST_AXIS = 0.15f, HIGHEST_AXIS = 0.42f; /* a fraction's bar is level with a minus sign */
static const float FARTHEST_NUMERATOR = 0.65f, FARTHEST_DENOMINATOR = 1.35f; /* their baselines, from the bar */
static const float BAR_OVERHANG = 0.45f;
static const float LONGEST_INLINE_BAR = 40;                /* points, for an underscore or a fraction of numbers */
static const float FARTHEST_TERM = 12;                     /* points from its bar */
static const float SHORTEST_STRIKE = 0.8f;                 /* of a glyph's width */
static const float SAME_COLOR = 0.2f;                      /* contrast */
static const float LONGEST_DASH = 12, WIDEST_DASH_GAP = 4; /* points */
enum { MOST_EDITED_LETTERS = 2 }; /* so few, struck inside a word, change its spelling and leave it one word */

static bool is_struck_by(const pc_strip *strip, const pc_ink *bar) {
    float rise = (strip->baseline - pc_centre(bar->box).y0) / strip->size;
    return rise >= LOWEST_STRIKE && rise <= HIGHEST_STRIKE && pc_is_body(strip) &&
           pc_height(bar->box) <= THICKEST_STRIKE * strip->size && (bar->color != PC_WHITE || strip->rgb == PC_WHITE);
}

/* Strikes out the glyphs that the bar runs through, if it starts and ends with the text. */
static bool read_strikeout(pc_scene *scene, const pc_ink *bar) {
    pc_box reach = PC_EMPTY_BOX;
    pc_search search = pc_search_strips(scene, bar->box);
    for (const pc_strip *strip; (strip = pc_next_strip(&search));)
        if (is_struck_by(strip, bar))
            reach = pc_box_union(reach, pc_grow(strip->body, LONGEST_OVERHANG * strip->size, 0));
    if (!(reach.x0 <= bar->box.x0 && reach.x1 >= bar->box.x1)) return false;
    pc_glyph *glyphs = scene->drawing->glyphs.items;
    bool found = false;
    search = pc_search_strips(scene, bar->box);
    for (pc_strip *strip; (strip = pc_next_strip(&search));) {
        if (!is_struck_by(strip, bar) || !pc_spend(scene, strip->end - strip->first)) continue;
        for (pc_glyph *glyph = glyphs + strip->first; glyph < glyphs + strip->end; glyph++) {
            float middle = (glyph->left + glyph->right) / 2;
            if (middle < bar->box.x0 || middle > bar->box.x1 || pc_is_blank(glyph)) continue;
            if (pc_width(bar->box) < SHORTEST_STRIKE * (glyph->right - glyph->left)) continue;
            glyph->text |= PC_GLYPH_STRUCK;
            strip->flags |= PC_STRIP_STRUCK;
            found = true;
        }
    }
    return found;
}

/* True if the glyph after `before` was drawn right against it. */
static bool touches_next(const pc_drawing *drawing, const pc_glyph *before) {
    const pc_glyph *glyph = before + 1;
    if (glyph == drawing->glyphs.items + drawing->glyphs.count || !pc_is_seen(before) || !pc_is_seen(glyph))
        return false;
    float size = pc_pen_of(drawing, glyph->show)->style.size;
    return fabsf(glyph->left - before->right) <= TOUCHING * size &&
           fabsf(drawing->shows.items[glyph->show].baseline - drawing->shows.items[before->show].baseline) < size;
}

static bool is_among(const pc_glyph *glyph, const uint16_t *characters) {
    while (*characters && *characters != pc_character(glyph)) characters++;
    return *characters;
}

/* True if the struck glyphs from `first` to `last` are a few letters in a word, as in "Tenant(s)" or "colo(u)r". */
static bool changes_spelling(const pc_glyph *first, const pc_glyph *last, const pc_glyph *live) {
    return last - first < MOST_EDITED_LETTERS && pc_glyph_is_letter(first) && pc_glyph_is_letter(last) &&
           pc_glyph_is_letter(live);
}

/* Puts a space between a struck word and the live one that touches it, or 120 and 145 would read as 120145. */
static void part_struck_words(pc_scene *scene) {
    static const uint16_t *const OPENERS = u"([{\"'“‘$€£¥-/", *const CLOSERS = u".,;:!?)]}\"'”’%-/";
    const pc_drawing *drawing = scene->drawing;
    const pc_glyph *glyphs = drawing->glyphs.items, *stop = glyphs + drawing->glyphs.count;
    for (const pc_glyph *first = glyphs, *last; first < stop; first = last + 1) {
        last = first;
        if (!(first->text & PC_GLYPH_STRUCK)) continue;
        while (touches_next(drawing, last) && last[1].text & PC_GLYPH_STRUCK) last++;
        if (first > glyphs && touches_next(drawing, first - 1) && !is_among(first - 1, OPENERS) &&
            !(is_among(first, CLOSERS) && first == last) && !changes_spelling(first, last, first - 1))
            pc_insert_glyph(scene, first, false, ' ', first->left, first->left);
        if (touches_next(drawing, last) && !is_among(last + 1, CLOSERS) &&
            !(is_among(last, OPENERS) && first == last) && !changes_spelling(first, last, last + 1))
            pc_insert_glyph(scene, last, true, ' ', last->right, last->right);
    }
}

/* Returns how many of the bars from `first` on are alike, and were drawn in a row with no text between them. */
static size_t chain_length(const pc_scene *scene, size_t first) {
    const pc_ink *inks = scene->drawing->inks.items, *last = &inks[scene->bars.items[first]];
    size_t end = first + 1;
    for (; end < scene->bars.count; end++) {
        const pc_ink *next = &inks[scene->bars.items[end]];
        float width = pc_width(last->box), gap = next->box.x0 - last->box.x1;
        if (next->shows != last->shows || next->box.y0 != last->box.y0 || gap < 0 || gap > width / 2 ||
            fabsf(pc_width(next->box) - width) > width / 10)
            break;
        last = next;
    }
    return end - first;
}

static bool takes_underscore(const pc_scene *scene, const pc_strip *strip, const pc_glyph *glyph, const pc_ink *bar,
                             float gap) {
    uint32_t id = scene->drawing->shows.items[glyph->show].id;
    float width = pc_width(bar->box) / strip->size;
    return (bar->shows == id || bar->shows == id + 1) && gap <= WIDEST_SPACE * strip->size &&
           width >= SHORTEST_UNDERSCORE && width <= LONGEST_UNDERSCORE &&
           pc_height(bar->box) <= THICKEST_UNDERSCORE * strip->size &&
           pc_contrast(bar->color, strip->rgb) <= SAME_COLOR;
}

/* Reads a chain of short bars as underscores, if it lies on the baseline of the text that was drawn next to it. */
static bool read_underscores(pc_scene *scene, const uint32_t *bars, size_t count) {
    const pc_ink *inks = scene->drawing->inks.items, *first = &inks[bars[0]], *last = &inks[bars[count - 1]];
    pc_beside where = {pc_width(first->box) * WIDEST_SPACE / SHORTEST_UNDERSCORE, LOWEST_UNDERSCORE,
                       HIGHEST_UNDERSCORE};
    pc_neighbours near = pc_find_neighbours(scene, pc_box_union(first->box, last->box), where);
    bool is_after =
        near.left && takes_underscore(scene, near.left_strip, near.left, first, first->box.x0 - near.left->right);
    if (near.over || !(is_after || (near.right && takes_underscore(scene, near.right_strip, near.right, last,
                                                                   near.right->left - last->box.x1))))
        return false;
    /* TeX leaves a little room before the bar, which is part of the character. */
    float size = (is_after ? near.left_strip : near.right_strip)->size, edge = near.left ? near.left->right : -INFINITY;
    for (size_t i = 0; i < count; i++) {
        pc_box box = inks[bars[i]].box;
        float left = box.x0 - edge <= TOUCHING * size ? edge : box.x0;
        pc_insert_glyph(scene, is_after ? near.left : near.right, is_after, '_', left, edge = box.x1);
    }
    return true;
}

/* Finds the strips just above and below the bar that it spans, which must have been drawn one after the other. */
static bool find_terms(pc_scene *scene, pc_box bar, pc_strip **upper, pc_strip **lower) {
    float y = pc_centre(bar).y0;
    *upper = *lower = NULL;
    pc_search search = pc_search_strips(scene, pc_grow(pc_centre(bar), 0, PC_MIN(2 * pc_width(bar), FARTHEST_TERM)));
    for (pc_strip *strip; (strip = pc_next_strip(&search));) {
        float drop = (strip->baseline - y) / strip->size, slack = TOUCHING * strip->size;
        if (!pc_is_body(strip) || strip->flags & PC_STRIP_FRACTION) continue;
        if (strip->body.x0 < bar.x0 - slack || strip->body.x1 > bar.x1 + slack) continue;
        if (drop <= 0 && drop >= -FARTHEST_NUMERATOR) *upper = strip;
        if (drop > HIGHEST_STRIKE && drop <= FARTHEST_DENOMINATOR) *lower = strip;
    }
    return *upper && *lower && ((*upper)->end == (*lower)->first || (*lower)->end == (*upper)->first) &&
           pc_width(bar) <=
               PC_MAX(pc_width((*upper)->body), pc_width((*lower)->body)) + 2 * BAR_OVERHANG * (*upper)->size;
}

static bool is_number(const pc_glyph *glyphs, const pc_strip *strip) {
    for (uint32_t i = strip->first; i < strip->end; i++)
        if (!pc_glyph_is_digit(&glyphs[i])) return false;
    return true;
}

static void reverse_characters(pc_glyph *first, pc_glyph *end) {
    for (; first < --end; first++) {
        uint32_t text = first->text;
        first->text = end->text, end->text = text;
    }
}

/* Writes a fraction of two numbers as "1/2" on the baseline of its line, across the width of its bar. */
static void flatten(pc_scene *scene, pc_box bar, const pc_strip *upper, const pc_strip *lower, float baseline) {
    pc_drawing *drawing = scene->drawing;
    pc_glyph *first = drawing->glyphs.items + PC_MIN(upper->first, lower->first),
             *end = drawing->glyphs.items + PC_MAX(upper->end, lower->end),
             *after_slash = first + (upper->end - upper->first);
    if (lower < upper) {
        reverse_characters(first, end);
        reverse_characters(first, after_slash);
        reverse_characters(after_slash, end);
    }
    float step = pc_width(bar) / (float)(end - first + 1), left = bar.x0;
    for (pc_glyph *glyph = first; glyph < end; glyph++, left += step) {
        if (glyph == after_slash) pc_insert_glyph(scene, glyph, false, '/', left, left + step), left += step;
        glyph->left = left, glyph->right = left + step;
        drawing->shows.items[glyph->show].baseline = baseline;
    }
}

/* Keeps the terms of a stacked fraction apart from each other and from the text beside them. A column of figures with
 * a rule over its total has no text that is level with the rule. */
static void read_fraction(pc_scene *scene, pc_box bar) {
    pc_strip *upper, *lower;
    if (!find_terms(scene, bar, &upper, &lower)) return;
    pc_neighbours near = pc_find_neighbours(scene, bar, (pc_beside){upper->size, LOWEST_AXIS, HIGHEST_AXIS});
    if (near.over || !(near.left || near.right)) return;
    upper->flags |= PC_STRIP_FRACTION, lower->flags |= PC_STRIP_FRACTION;
    const pc_glyph *glyphs = scene->drawing->glyphs.items;
    const pc_glyph *first = &glyphs[PC_MIN(upper->first, lower->first)],
                   *second = &glyphs[PC_MAX(upper->first, lower->first)];
    if (near.left && (pc_glyph_is_digit(near.left) || pc_glyph_is_letter(near.left)))
        pc_insert_glyph(scene, first, false, ' ', bar.x0, bar.x0);
    if (is_number(glyphs, upper) && is_number(glyphs, lower)) {
        flatten(scene, bar, upper, lower, (near.left ? near.left_strip : near.right_strip)->baseline);
    } else {
        pc_insert_glyph(scene, second, false, ' ', second->left, second->left);
        for (uint32_t i = PC_MIN(upper->first, lower->first); i < PC_MAX(upper->end, lower->end); i++)
            scene->drawing->glyphs.items[i].text |= PC_GLYPH_RAISED | PC_GLYPH_LOWERED; /* which make it no script */
    }
    if (near.right && (pc_glyph_is_digit(near.right) || pc_glyph_is_letter(near.right)))
        pc_insert_glyph(scene, near.right, false, ' ', near.right->left, near.right->left);
}

/* True if the bar is about level with the text that was drawn just before or after it, as all in a line are. `next` is
 * the first operator after the last bar that was asked about. */
static bool is_inline(const pc_scene *scene, const pc_ink *bar, size_t *next) {
    const pc_drawing *drawing = scene->drawing;
    while (*next < drawing->shows.count && drawing->shows.items[*next].id < bar->shows) ++*next;
    for (size_t i = *next - (*next > 0); i <= *next && i < drawing->shows.count; i++) {
        const pc_show_op *show = &drawing->shows.items[i];
        float size = drawing->pens.items[show->pen].style.size,
              edge = i < *next ? drawing->glyphs.items[show->end - 1].right : show->left;
        if (fabsf(show->baseline - bar->box.y0) <= FARTHEST_DENOMINATOR * size &&
            fabsf(edge - bar->box.x0) <= pc_width(bar->box) + 2 * size)
            return true;
    }
    return false;
}

/* Extends `line` over the dashes that follow the bar at `first`, and returns the place of the last. */
static size_t join_dashes(const pc_scene *scene, size_t first, pc_ink *line) {
    float dash = pc_width(line->box);
    for (; dash <= LONGEST_DASH && first + 1 < scene->bars.count; first++) {
        const pc_ink *next = &scene->drawing->inks.items[scene->bars.items[first + 1]];
        float gap = next->box.x0 - line->box.x1;
        if (next->box.y0 != line->box.y0 || next->shows != line->shows || next->color != line->color) break;
        if (gap <= 0 || gap > PC_MIN(dash, WIDEST_DASH_GAP) || pc_width(next->box) > dash + gap / 2) break;
        line->box.x1 = next->box.x1;
    }
    return first;
}

void pc_read_bars(pc_scene *scene) {
    bool has_strikeout = false;
    for (size_t i = 0, chain_end = 0, next_show = 0; i < scene->bars.count; i++) {
        const pc_ink *bar = &scene->drawing->inks.items[scene->bars.items[i]];
        bool is_short = pc_width(bar->box) <= LONGEST_INLINE_BAR && is_inline(scene, bar, &next_show);
        if (is_short && i >= chain_end) {
            chain_end = i + chain_length(scene, i);
            if (read_underscores(scene, scene->bars.items + i, chain_end - i)) {
                i = chain_end - 1;
                continue;
            }
        }
        pc_ink line = *bar;
        size_t last = join_dashes(scene, i, &line);
        if (read_strikeout(scene, &line))
            has_strikeout = true, i = last;
        else if (last > i + 1) /* two may be the bars of two fractions */
            i = last;
        else if (is_short)
            read_fraction(scene, bar->box);
    }
    if (has_strikeout) part_struck_words(scene);
}
