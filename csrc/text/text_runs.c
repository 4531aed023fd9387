/* Cuts the glyphs, in drawing order, into text runs wherever the text jumps. Each space glyph is removed, and becomes a
 * flag on the next glyph. */
#include "base/lanes.h"
#include "text/scripts.h"

/* All in ems. */
static const float WIDEST_GAP = 0.9f;       /* wider than a stretched space, narrower than a gutter */
static const float WIDEST_SPACE = 0.62f;    /* a space in a fixed-pitch font */
static const float LARGEST_SHIFT = 0.55f;   /* superscripts rise up to half an em; the next line is a whole one away */
static const float KERNING = 0.1f;          /* a glyph that backs up by more may be an accent, a copy or a jump */
static const float COPY_OFFSET = 0.15f;     /* fake bold and shadows are offset by less than the narrowest letter */
static const float ACCENT_REACH = 2;        /* an accent without width may be placed from either side of its letter */
static const float SCRIPT_RETURN = 4;       /* how far a subscript backs up to stand under a superscript */
static const float TRACKING = 0.06f;        /* several gaps this wide in a row suggest letter-spacing */
static const float DRAWN_SPACE_GAP = 0.03f; /* a space that leaves less was drawn over, and does not show */
static const float CELL_GAP = 0.055f;       /* a border of one pixel between two cells without padding */
static const float NUMBER_GAP = 0.1f;       /* two pixels; no rounding leaves so much inside a number */
static const float SAME_COLUMN = 0.002f;    /* cells start at the very same place, and words only near it */

enum { SHOWS_IN_ROWS = 24 }; /* on each side, among which the next rows' cells are sought */
enum { SPACED_OUT = 7 };     /* a mask for three gaps in a row; a word of one letter makes two */

typedef struct {
    pc_assembler *as;
    pc_glyph *glyphs;
    uint32_t out;        /* where the next glyph goes: glyphs are compacted in place */
    uint32_t show_first; /* the first glyph that the current show operator added to the open run */
    bool open;
    pc_text_run run;
    uint32_t gaps; /* a bit for each of its last glyphs that stands apart from the one before */
    bool has_space;
    pc_glyph space; /* the last one, if has_space */
} walk;

void pc_vote_for_style(const pc_drawing *drawing, pc_text_run *run, uint32_t show, int32_t count) {
    const pc_style *leader = &pc_pen_of(drawing, run->show)->style, *style = &pc_pen_of(drawing, show)->style;
    run->margin += leader->font == style->font && leader->size == style->size ? count : -count;
    if (run->margin >= 0) return;
    run->margin = -run->margin;
    run->show = show;
    run->size = style->size;
    run->baseline = drawing->shows.items[show].baseline;
}

/* Adds the glyphs that show operator `index` gave the open run to that run's box and style vote. */
PC_INLINE void end_show(walk *w, uint32_t index) {
    if (!w->open || w->out == w->show_first) return;
    const pc_drawing *drawing = w->as->drawing;
    const pc_show_op *show = &drawing->shows.items[index];
    pc_text_run *run = &w->run;
    float left = w->glyphs[w->show_first].left, right = w->glyphs[w->out - 1].right;
    pc_box box = pc_show_box(show, &drawing->pens.items[show->pen], left, PC_MAX(left, right));
    run->box = pc_box_union(run->box, box);
    if (show->pen == drawing->shows.items[run->show].pen)
        run->margin += (int32_t)(w->out - w->show_first);
    else
        pc_vote_for_style(drawing, run, index, (int32_t)(w->out - w->show_first));
    w->show_first = w->out;
}

static void end_run(walk *w) {
    if (!w->open) return;
    w->open = false;
    w->run.end = w->out;
    if (w->has_space) w->run.traits |= PC_HAS_LAST_SPACE;
    if (w->run.hidden && w->as->parts & PC_READ_NO_HIDDEN_TEXT) return;
    pc_vector_push(w->as->budget, &w->as->runs, w->run);
}

static pc_plane plane_of(const pc_pen *pen, const pc_glyph *glyph) {
    if (PC_UNLIKELY(glyph->text & PC_GLYPH_HIDDEN))
        return pen->style.flags & PC_STYLE_TEXT_LAYER ? PC_PLANE_BODY : PC_PLANE_HIDDEN;
    return pen->style.flags & PC_STYLE_WATERMARK ? PC_PLANE_WATERMARK : PC_PLANE_BODY;
}

static void start_run(walk *w, const pc_glyph *glyph) {
    const pc_show_op *show = &w->as->drawing->shows.items[glyph->show];
    end_show(w, glyph->show);
    end_run(w);
    w->open = true;
    w->gaps = 0;
    w->show_first = w->out;
    w->run = (pc_text_run){.first = w->out,
                           .left = glyph->left,
                           .right = glyph->right,
                           .baseline = show->baseline,
                           .size = w->as->drawing->pens.items[show->pen].style.size,
                           .box = PC_EMPTY_BOX,
                           .show = glyph->show,
                           .next = PC_NO_TEXT_RUN,
                           .angle = show->angle,
                           .hidden = glyph->text & PC_GLYPH_HIDDEN,
                           .plane = plane_of(&w->as->drawing->pens.items[show->pen], glyph)};
}

static bool shares_baseline(const pc_text_run *run, const pc_show_op *show, float size) {
    float shift = fabsf(show->baseline - run->baseline);
    /* The second bound keeps a drop cap from taking any line that it stands beside. */
    return show->angle == run->angle && shift <= LARGEST_SHIFT * PC_MAX(size, run->size) &&
           shift <= PC_MIN(size, run->size);
}

bool pc_is_copy(const pc_glyph *original, const pc_glyph *glyph, float slack) {
    float width = original->right - original->left, offset = fabsf(glyph->left - original->left);
    return pc_character(original) == pc_character(glyph) && offset <= slack && offset < width * 0.6f &&
           fabsf(glyph->right - glyph->left - width) <= width * 0.2f;
}

void pc_absorb_copy(const pc_drawing *drawing, pc_glyph *original, const pc_glyph *copy) {
    bool moved = original->left != copy->left ||
                 drawing->shows.items[original->show].baseline != drawing->shows.items[copy->show].baseline;
    if (pc_pen_of(drawing, original->show)->style.fill == pc_pen_of(drawing, copy->show)->style.fill) {
        if (moved) original->text |= PC_GLYPH_DOUBLED;
    } else if (copy->show > original->show) { /* what is drawn last is what shows */
        *original = (pc_glyph){copy->left, copy->right, original->text, copy->show};
    }
}

/* Classifies a glyph outside ASCII, and returns its traits. Turns any space into ' ', a soft hyphen with a width into
 * '-', and other format characters into 0. */
static uint8_t examine(pc_glyph *glyph) {
    enum { SOFT_HYPHEN = 0xAD };
    uint32_t character = pc_character(glyph), flags = glyph->text & ~(uint32_t)PC_GLYPH_CHARACTER;
    if (flags & PC_GLYPH_RIGHT_TO_LEFT && character != ' ') return PC_HAS_WIDE_CHARACTERS | PC_HAS_RIGHT_TO_LEFT;
    if (flags & PC_GLYPH_LEVELS && pc_may_be_script(character)) return PC_HAS_WIDE_CHARACTERS | PC_HAS_SHIFTS;
    switch (pc_class_of(character)) {
    case PC_CLASS_SPACE: glyph->text = flags | ' '; return 0;
    case PC_CLASS_IGNORED:
        glyph->text = flags | (character == SOFT_HYPHEN && glyph->right > glyph->left ? '-' : 0);
        break;
    case PC_CLASS_MARK: return PC_HAS_WIDE_CHARACTERS | PC_HAS_ACCENTS;
    case PC_CLASS_ARABIC_DIGIT:
    case PC_CLASS_RIGHT_TO_LEFT: return PC_HAS_WIDE_CHARACTERS | PC_HAS_RIGHT_TO_LEFT;
    default: break;
    }
    return PC_HAS_WIDE_CHARACTERS;
}

static bool space_shows(const walk *w, const pc_glyph *glyph, float gap, float em) {
    const pc_glyph *space = &w->space;
    if (space->left > glyph->left + KERNING * em && gap > -KERNING * em) return false;
    bool drawn_over = space->show == glyph->show && space->right > space->left &&
                      glyph->left < space->left + (space->right - space->left) / 4;
    return glyph->left - space->right < WIDEST_GAP * em && !(drawn_over && gap < DRAWN_SPACE_GAP * em);
}

typedef enum { FOLLOWS, REPEATS, JUMPS } relation;

/* Tells whether a glyph that starts well before the open run's right edge continues the run, repeats its last glyph, or
 * starts a new run. */
static relation relate_overlap(walk *w, const pc_glyph *glyph, float em) {
    const pc_drawing *drawing = w->as->drawing;
    pc_glyph *last = &w->glyphs[w->out - 1];
    float shift = fabsf(drawing->shows.items[glyph->show].baseline - drawing->shows.items[last->show].baseline);
    if (shift <= COPY_OFFSET * em && pc_is_copy(last, glyph, COPY_OFFSET * em)) {
        pc_absorb_copy(drawing, last, glyph);
        return REPEATS;
    }
    float back = last->left - glyph->left;
    if (back <= ACCENT_REACH * em &&
        (pc_combining_form(pc_character(glyph)) || pc_combining_form(pc_character(last)))) {
        w->run.traits |= PC_HAS_ACCENTS;
        return FOLLOWS;
    }
    /* Within one show operator, overlap is the font's doing: its widths are wrong, or its kerning is tight. */
    if (back < (glyph->show == last->show ? KERNING * em : -(last->right - last->left) / 4)) return FOLLOWS;
    bool is_script = pc_pen_of(drawing, glyph->show)->style.size < w->run.size;
    return is_script && shift > COPY_OFFSET * em && back < SCRIPT_RETURN * em ? FOLLOWS : JUMPS;
}

/* True if a clipped glyph continues a visible word, as in a narrow cell. It then counts as visible, or the word would
 * be read as two. */
static bool ends_clipped_word(const walk *w, const pc_glyph *glyph, float gap, float em) {
    return !w->run.hidden && !w->has_space && fabsf(gap) <= KERNING * em &&
           !(pc_pen_of(w->as->drawing, glyph->show)->style.flags & (PC_STYLE_HIDDEN | PC_STYLE_PAINTED_OUT)) &&
           pc_class_of(pc_character(glyph)) != PC_CLASS_UNSPACED;
}

/* The slow path: adds any glyph to the open run, or starts a new run with it. */
static PC_NOINLINE void take_glyph(walk *w, pc_glyph glyph, float em) {
    uint8_t traits =
        pc_character(&glyph) - ' ' < 0x7F - ' ' && !(glyph.text & (PC_GLYPH_RIGHT_TO_LEFT | PC_GLYPH_LEVELS))
            ? 0
            : examine(&glyph);
    if (pc_character(&glyph) == ' ') {
        if (!w->has_space || glyph.left < w->space.left) w->space = glyph;
        w->space.right = glyph.right;
        w->has_space = true;
        return;
    }
    pc_text_run *run = &w->run;
    float gap = w->open ? glyph.left - run->right : INFINITY;
    float last_em = w->open ? pc_pen_of(w->as->drawing, w->glyphs[w->out - 1].show)->em : em;
    /* Beside a heading, a gutter is only as wide as the smaller text needs it. */
    float widest = PC_MAX(WIDEST_GAP * PC_MIN(em, last_em), WIDEST_SPACE * PC_MAX(em, last_em));
    em = PC_MAX(em, last_em);
    if (glyph.text & PC_GLYPH_HIDDEN && ends_clipped_word(w, &glyph, gap, em)) glyph.text &= ~(uint32_t)PC_GLYPH_HIDDEN;
    bool jumps = gap > widest || run->hidden != ((glyph.text & PC_GLYPH_HIDDEN) != 0);
    if (!jumps && gap < -KERNING * em) {
        relation found = relate_overlap(w, &glyph, em);
        if (found == REPEATS) return;
        jumps = found == JUMPS;
    }
    if (w->has_space &&
        (jumps ? w->space.left <= glyph.left && space_shows(w, &glyph, INFINITY, em) : space_shows(w, &glyph, gap, em)))
        glyph.text |= PC_GLYPH_AFTER_SPACE;
    w->has_space = false;
    if (jumps) {
        start_run(w, &glyph);
    } else {
        if (pc_gap_parts_words(w->as, &w->glyphs[w->out - 1], &glyph, gap)) glyph.text |= PC_GLYPH_AFTER_GAP;
        w->gaps = w->gaps << 1 | (gap > TRACKING * em);
        if ((w->gaps & SPACED_OUT) == SPACED_OUT) traits |= PC_HAS_SPACED_LETTERS;
    }
    run->traits |= traits;
    run->left = PC_MIN(run->left, glyph.left);
    run->right = PC_MAX(run->right, glyph.right);
    w->glyphs[w->out++] = glyph;
}

static bool is_plain_letter(uint32_t text, uint32_t flags) {
    return (text & ~(uint32_t)PC_GLYPH_CHARACTER) == flags &&
           pc_class_of(text & PC_GLYPH_CHARACTER) <= PC_CLASS_UNSPACED;
}

#ifdef PC_HAS_LANES
/* By which of four glyphs are no spaces, and which stand apart: the number of the former, times 16, plus the bits that
 * they add to a walk's `gaps`. */
#define PUSH(bits, letters, gaps, i) ((letters) >> (i) & 1 ? (bits) * 2 + ((gaps) >> (i) & 1) : (bits))
#define COUNT(l) (((l) & 1) + ((l) >> 1 & 1) + ((l) >> 2 & 1) + ((l) >> 3))
#define STEP(l, g) (COUNT(l) << 4 | PUSH(PUSH(PUSH(PUSH(0, l, g, 0), l, g, 1), l, g, 2), l, g, 3))
#define STEPS_4(l, g) STEP(l, g), STEP(l, g + 1), STEP(l, g + 2), STEP(l, g + 3)
#define STEPS(l) {STEPS_4(l, 0), STEPS_4(l, 4), STEPS_4(l, 8), STEPS_4(l, 12)}
#define ROWS_4(l) STEPS(l), STEPS(l + 1), STEPS(l + 2), STEPS(l + 3)
static const uint8_t GAP_STEPS[16][16] = {ROWS_4(0), ROWS_4(4), ROWS_4(8), ROWS_4(12)};

/* The fastest path: does what take_plain_glyphs does for four glyphs of visible ASCII at a time, as long as each
 * reaches past the one before, and returns the first that it leaves. It does not branch on the ends of words, which the
 * processor cannot predict. */
PC_INLINE const pc_glyph *take_ascii(walk *w, const pc_glyph *glyph, const pc_glyph *stop, float em,
                                     bool *after_space) {
    const float word_gap = w->as->word_margin * em, tracking = TRACKING * em;
    const pc_four least = pc_four_floats(-KERNING * em), least_spaced = pc_four_floats(PC_MAX(word_gap, tracking));
    pc_four right = pc_four_floats(w->run.right), last_space = pc_four_integers(-(int32_t)*after_space);
    pc_glyph *out = w->glyphs + w->out;
    uint32_t history = w->gaps, threes = 0;
    for (; stop - glyph >= 4; glyph += 4) {
        pc_four rows[] = {pc_four_load(glyph), pc_four_load(glyph + 1), pc_four_load(glyph + 2),
                          pc_four_load(glyph + 3)};
        pc_four lefts, rights, texts;
        pc_four_columns(rows, &lefts, &rights, &texts);
        pc_four is_space = pc_four_within(texts, ' ', ' '), is_spaced = pc_four_shift(last_space, is_space);
        pc_four reaches = pc_four_choose(is_space, pc_four_shift(right, rights), rights); /* a space moves no edge */
        pc_four edges = pc_four_shift(right, reaches), gaps = pc_four_minus(lefts, edges);
        pc_four fits = pc_four_and(pc_four_at_least(gaps, pc_four_choose(is_spaced, least_spaced, least)),
                                   pc_four_at_least(pc_four_floats(WIDEST_GAP * em), gaps));
        fits = pc_four_and(fits, pc_four_and(pc_four_at_least(reaches, edges), pc_four_within(texts, ' ', '~')));
        if (PC_UNLIKELY(pc_four_bits(pc_four_unless(pc_four_and(is_space, is_spaced), fits)) != 15)) break;

        pc_four parts = pc_four_above(gaps, pc_four_floats(word_gap));
        texts = pc_four_or(texts, pc_four_and(is_spaced, pc_four_integers(PC_GLYPH_AFTER_SPACE)));
        uint32_t flagged[4];
        pc_four_store(flagged, pc_four_or(texts, pc_four_and(parts, pc_four_integers(PC_GLYPH_AFTER_GAP))));
        size_t letters = pc_four_bits(is_space) ^ 15;
#define TAKE(i) pc_four_store(out, rows[i]), out->text = flagged[i], out += letters >> i & 1
        TAKE(0), TAKE(1), TAKE(2), TAKE(3);
#undef TAKE
        unsigned step = GAP_STEPS[letters][pc_four_bits(pc_four_above(gaps, pc_four_floats(tracking)))];
        history = history << (step >> 4) | (step & 15);
        threes |= history & history >> 1 & history >> 2;
        right = pc_four_last(reaches), last_space = pc_four_last(is_space);
    }
    *after_space = pc_four_bits(last_space) & 1;
    w->gaps = history;
    w->run.right = pc_four_first(right);
    w->run.traits |= threes ? PC_HAS_SPACED_LETTERS : 0;
    w->out = (uint32_t)(out - w->glyphs);
    return glyph;
}
#endif

/* Adds an ordinary glyph that is no space to the open run, as take_glyph would. */
PC_INLINE void add_letter(walk *w, const pc_glyph *glyph, float gap, float em, uint32_t flags) {
    w->gaps = w->gaps << 1 | (gap > TRACKING * em);
    if (PC_UNLIKELY((w->gaps & SPACED_OUT) == SPACED_OUT)) w->run.traits |= PC_HAS_SPACED_LETTERS;
    w->run.right = PC_MAX(w->run.right, glyph->right);
    pc_glyph *out = &w->glyphs[w->out++];
    *out = *glyph;
    out->text |= flags | (gap > w->as->word_margin * em ? PC_GLYPH_AFTER_GAP : 0);
}

/* The fast path: adds ordinary glyphs to the open run as take_glyph would, and returns the index of the first that it
 * leaves. A space that is last waits just past the run's glyphs. */
PC_INLINE uint32_t take_plain_glyphs(walk *w, uint32_t from, uint32_t end, float em) {
    const pc_glyph *glyph = w->glyphs + from, *stop = w->glyphs + end;
    uint32_t flags = w->run.hidden ? PC_GLYPH_HIDDEN : 0, space = flags | ' ';
    float word_gap = w->as->word_margin * em;
    bool after_space = false;
    for (; glyph < stop; glyph++) {
#ifdef PC_HAS_LANES
        bool may_be_ascii = stop - glyph >= 4 && (glyph[0].text | glyph[1].text | glyph[2].text | glyph[3].text) < 0x80;
        if (may_be_ascii && !flags && (glyph = take_ascii(w, glyph, stop, em, &after_space)) == stop) break;
#endif
        float gap = glyph->left - w->run.right;
        if (gap < (after_space ? PC_MAX(word_gap, TRACKING * em) : -KERNING * em) || gap > WIDEST_GAP * em) break;
        if (glyph->text - space > '~' - ' ') {
            if (gap > word_gap || !is_plain_letter(glyph->text, flags)) break;
            w->run.traits |= PC_HAS_WIDE_CHARACTERS;
        }
        bool is_space = glyph->text == space;
        if (is_space)
            w->glyphs[w->out] = *glyph;
        else
            add_letter(w, glyph, gap, em, after_space ? PC_GLYPH_AFTER_SPACE : 0);
        after_space = is_space;
    }
    if ((w->has_space = after_space)) w->space = w->glyphs[w->out];
    return (uint32_t)(glyph - w->glyphs);
}

/* The fast path for producers that place each glyph by itself. Takes the show operators from `index` on that each add
 * one glyph of ASCII to the open run, in its main pen, and returns the index of the first that it leaves. */
static PC_NOINLINE uint32_t take_lone_glyphs(walk *w, uint32_t index) {
    const pc_drawing *drawing = w->as->drawing;
    const pc_show_op *shows = drawing->shows.items, *show = shows + index, *stop = shows + drawing->shows.count;
    pc_text_run *run = &w->run;
    uint32_t main_pen = shows[run->show].pen, first_out = w->out;
    const pc_pen *pen = &drawing->pens.items[main_pen];
    if (run->hidden || run->angle || pen->dx != 1 || pen->dy != 0 || show[-1].pen != main_pen ||
        shows[w->glyphs[w->out - 1].show].pen != main_pen)
        return index;
    const float em = pen->em, y = show->y, baseline = run->baseline, word_gap = w->as->word_margin * em;
    const float tight = PC_MIN(CELL_GAP * em, word_gap), least = -KERNING * em;
    float x0 = INFINITY, x1 = -INFINITY;
    bool has_space = w->has_space;
    for (const pc_glyph *glyph = w->glyphs + show[-1].end; show < stop; show++, glyph++) {
        if (show->end != show[-1].end + 1 || show->pen != main_pen || show->angle) break;
        if (show->baseline != baseline || show->y != y || show->left != glyph->left) break;
        float gap = glyph->left - run->right, left = glyph->left, right = glyph->right;
        if (glyph->text - ' ' > '~' - ' ' || !(gap >= least)) break;
        if (!has_space) {
            if (gap > tight) break;
            if (glyph->text == ' ') {
                w->space = *glyph, has_space = true;
                continue;
            }
            add_letter(w, glyph, gap, em, 0);
        } else {
            if (glyph->text == ' ' || gap > WIDEST_GAP * em) break;
            add_letter(w, glyph, gap, em, space_shows(w, glyph, gap, em) ? PC_GLYPH_AFTER_SPACE : 0);
            run->left = PC_MIN(run->left, left);
            has_space = false;
        }
        x0 = PC_MIN(x0, show->x);
        x1 = PC_MAX(x1, show->x + (PC_MAX(left, right) - left));
    }
    w->has_space = has_space;
    w->show_first = w->out;
    run->margin += (int32_t)(w->out - first_out);
    if (w->out > first_out) run->box = pc_box_union(run->box, (pc_box){x0, y - pen->ascent, x1, y + pen->descent});
    return (uint32_t)(show - shows);
}

static bool is_letter_or_digit(const pc_glyph *glyph) {
    pc_character_class class = pc_class_of(pc_character(glyph));
    return class == PC_CLASS_LETTER || class == PC_CLASS_CAPITAL || class == PC_CLASS_DIGIT;
}

/* True if a show operator that starts at glyph `first`, a hair after the open run, starts another cell of a table. The
 * text before it must be set tight, and either two numbers meet, or text of other rows starts at the same place. */
static PC_NOINLINE bool starts_cell(const walk *w, uint32_t index, uint32_t first, float em) {
    const pc_drawing *drawing = w->as->drawing;
    const pc_show_op *shows = drawing->shows.items, *show = shows + index;
    if (!w->open || first == show->end || w->out - w->run.first < 2) return false;
    const pc_glyph *glyph = &w->glyphs[first], *last = &w->glyphs[w->out - 1];
    if (last[-1].show != last->show || last->left - last[-1].right > CELL_GAP * em / 2) return false;
    const pc_style *before = &pc_pen_of(drawing, last->show)->style, *style = &pc_pen_of(drawing, index)->style;
    if (shows[last->show].baseline != show->baseline || before->font != style->font || before->size != style->size ||
        !is_letter_or_digit(last) || !is_letter_or_digit(glyph))
        return false;
    if (pc_character(last) - '0' < 10 && pc_character(glyph) - '0' < 10 && glyph->left - last->right >= NUMBER_GAP * em)
        return true;
    size_t rows = 0, stop = PC_MIN(drawing->shows.count, (size_t)index + SHOWS_IN_ROWS);
    for (size_t i = index - PC_MIN(index, (uint32_t)SHOWS_IN_ROWS); i < stop; i++)
        rows += shows[i].baseline != show->baseline && fabsf(shows[i].left - show->left) <= SAME_COLUMN * em;
    return rows >= 2;
}

void pc_find_text_runs(pc_assembler *as) {
    const pc_drawing *drawing = as->drawing;
    walk w = {.as = as, .glyphs = drawing->glyphs.items};
    uint32_t next = 0, last_flags = 0;
    float last_em = 0;
    for (uint32_t index = 0; index < drawing->shows.count; index++) {
        const pc_show_op *show = &drawing->shows.items[index];
        if (show->end == next + 1 && w.open && show->pen == show[-1].pen && last_em == pc_pen_of(drawing, index)->em) {
            if ((index = take_lone_glyphs(&w, index)) == drawing->shows.count) break;
            show = &drawing->shows.items[index];
            pc_tick(as->budget, show[-1].end - next);
            next = show[-1].end;
        }
        const pc_pen *pen = &drawing->pens.items[show->pen];
        if (!pc_tick(as->budget, show->end - next)) return;
        bool changes_plane = (pen->style.flags ^ last_flags) & (PC_STYLE_TEXT_LAYER | PC_STYLE_WATERMARK);
        if (w.open && (changes_plane || !shares_baseline(&w.run, show, pen->style.size)))
            end_run(&w), w.has_space = false;
        last_flags = pen->style.flags;
        if (PC_UNLIKELY(show->baseline != w.run.baseline) && w.open)
            w.run.traits |= pc_shift_trait(&w.run, show->baseline, &w.glyphs[next]);
        if (PC_UNLIKELY(show->left - w.run.right > CELL_GAP * last_em) && !w.has_space &&
            show->left - w.run.right <= as->word_margin * last_em && starts_cell(&w, index, next, pen->em))
            w.glyphs[next].text |= PC_GLYPH_AFTER_SPACE;
        while (next < show->end) {
            if (w.open && !w.has_space && last_em == pen->em) next = take_plain_glyphs(&w, next, show->end, pen->em);
            if (next == show->end) break;
            take_glyph(&w, w.glyphs[next++], pen->em);
            if (!w.has_space) last_em = pen->em;
        }
        end_show(&w, index);
    }
    end_run(&w);
}
