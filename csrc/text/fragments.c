/* Walks the glyphs in the order drawn, and cuts them where the text jumps. Spaces become flags on the way. */
#include "text/assembler.h"

/* All in ems. */
static const float WIDEST_GAP = 0.9f;       /* wider than a stretched space, narrower than a gutter */
static const float WIDEST_SPACE = 0.62f;    /* that of a fixed pitch */
static const float LARGEST_SHIFT = 0.55f;   /* superscripts rise up to half an em; the next line is a whole one away */
static const float KERNING = 0.1f;          /* a glyph that backs up by more may be an accent, a copy or a jump */
static const float COPY_OFFSET = 0.15f;     /* fake bold and shadows are offset by less than the narrowest letter */
static const float ACCENT_REACH = 2;        /* an accent without width may be placed from either side of its letter */
static const float SCRIPT_RETURN = 4;       /* how far a subscript backs up to stand under a superscript */
static const float TRACKING = 0.06f;        /* such gaps in a row hint at letter-spacing */
static const float DRAWN_SPACE_GAP = 0.03f; /* a space that leaves less was drawn over, and does not show */

enum { SPACED_OUT = 7 }; /* three gaps in a row; a word of one letter makes two */

typedef struct {
    pc_assembler *as;
    pc_glyph *glyphs;
    uint32_t out;       /* glyphs are moved down over the spaces */
    uint32_t run_first; /* the first glyph of the current run in the open fragment */
    bool open;
    pc_fragment fragment;
    uint32_t gaps; /* a bit for each of its last glyphs that stands apart from the one before */
    bool has_space;
    pc_glyph space; /* the last one, if has_space */
    size_t right_to_left;
} walk;

void pc_vote_for_style(const pc_drawing *drawing, pc_fragment *fragment, uint32_t run, int32_t count) {
    const pc_style *leader = &pc_pen_of(drawing, fragment->run)->style, *style = &pc_pen_of(drawing, run)->style;
    fragment->margin += leader->font == style->font && leader->size == style->size ? count : -count;
    if (fragment->margin >= 0) return;
    fragment->margin = -fragment->margin;
    fragment->run = run;
    fragment->size = style->size;
    fragment->baseline = drawing->runs.items[run].baseline;
}

/* Counts the glyphs that the current run has added to the open fragment. */
static void end_run(walk *w, uint32_t index) {
    if (!w->open || w->out == w->run_first) return;
    const pc_drawing *drawing = w->as->drawing;
    const pc_run *run = &drawing->runs.items[index];
    pc_fragment *fragment = &w->fragment;
    float left = w->glyphs[w->run_first].left, right = w->glyphs[w->out - 1].right;
    pc_box box = pc_run_box(run, &drawing->pens.items[run->pen], left, PC_MAX(left, right));
    fragment->box = pc_box_union(fragment->box, box);
    pc_vote_for_style(drawing, fragment, index, (int32_t)(w->out - w->run_first));
    w->run_first = w->out;
}

static void end_fragment(walk *w) {
    if (!w->open) return;
    w->open = false;
    w->fragment.end = w->out;
    if (w->fragment.hidden && w->as->parts & PC_READ_NO_HIDDEN_TEXT) return;
    pc_vector_push(w->as->budget, &w->as->fragments, w->fragment);
}

static void start_fragment(walk *w, const pc_glyph *glyph) {
    const pc_run *run = &w->as->drawing->runs.items[glyph->run];
    end_run(w, glyph->run);
    end_fragment(w);
    w->open = true;
    w->gaps = 0;
    w->run_first = w->out;
    w->fragment = (pc_fragment){.first = w->out,
                                .left = glyph->left,
                                .right = glyph->right,
                                .baseline = run->baseline,
                                .size = w->as->drawing->pens.items[run->pen].style.size,
                                .box = PC_EMPTY_BOX,
                                .run = glyph->run,
                                .next = PC_NO_FRAGMENT,
                                .angle = run->angle,
                                .hidden = glyph->text & PC_GLYPH_HIDDEN};
}

static bool shares_baseline(const pc_fragment *fragment, const pc_run *run, float size) {
    float shift = fabsf(run->baseline - fragment->baseline);
    /* The second bound keeps a drop cap from taking any line that it stands beside. */
    return run->angle == fragment->angle && shift <= LARGEST_SHIFT * PC_MAX(size, fragment->size) &&
           shift <= PC_MIN(size, fragment->size);
}

bool pc_is_copy(const pc_glyph *original, const pc_glyph *glyph, float slack) {
    float width = original->right - original->left, offset = fabsf(glyph->left - original->left);
    return pc_character(original) == pc_character(glyph) && offset <= slack && offset < width * 0.6f &&
           fabsf(glyph->right - glyph->left - width) <= width * 0.2f;
}

void pc_absorb_copy(const pc_drawing *drawing, pc_glyph *original, const pc_glyph *copy) {
    bool moved = original->left != copy->left ||
                 drawing->runs.items[original->run].baseline != drawing->runs.items[copy->run].baseline;
    if (pc_pen_of(drawing, original->run)->style.fill == pc_pen_of(drawing, copy->run)->style.fill) {
        if (moved) original->text |= PC_GLYPH_DOUBLED;
    } else if (copy->run > original->run) { /* what is drawn last is what shows */
        *original = (pc_glyph){copy->left, copy->right, original->text, copy->run};
    }
}

/* Sorts a glyph outside ASCII, and returns its traits; spaces and format characters are turned into plain ones. */
static uint8_t examine(walk *w, pc_glyph *glyph) {
    enum { SOFT_HYPHEN = 0xAD };
    uint32_t character = pc_character(glyph), flags = glyph->text & ~(uint32_t)PC_GLYPH_CHARACTER;
    if (flags & PC_GLYPH_RIGHT_TO_LEFT && character != ' ') return PC_HAS_WIDE_CHARACTERS | PC_HAS_RIGHT_TO_LEFT;
    switch (pc_class_of(character)) {
    case PC_CLASS_SPACE: glyph->text = flags | ' '; return 0;
    case PC_CLASS_IGNORED:
        glyph->text = flags | (character == SOFT_HYPHEN && glyph->right > glyph->left ? '-' : 0);
        break;
    case PC_CLASS_MARK: return PC_HAS_WIDE_CHARACTERS | PC_HAS_ACCENTS;
    case PC_CLASS_RIGHT_TO_LEFT: w->right_to_left++; return PC_HAS_WIDE_CHARACTERS | PC_HAS_RIGHT_TO_LEFT;
    default: break;
    }
    return PC_HAS_WIDE_CHARACTERS;
}

static bool space_shows(const walk *w, const pc_glyph *glyph, float gap, float em) {
    const pc_glyph *space = &w->space;
    if (space->left > glyph->left + KERNING * em && gap > -KERNING * em) return false;
    bool drawn_over = space->run == glyph->run && space->right > space->left &&
                      glyph->left < space->left + (space->right - space->left) / 4;
    return glyph->left - space->right < WIDEST_GAP * em && !(drawn_over && gap < DRAWN_SPACE_GAP * em);
}

typedef enum { FOLLOWS, REPEATS, JUMPS } relation;

/* For a glyph that starts well before the open fragment's right edge. */
static relation relate_overlap(walk *w, const pc_glyph *glyph, float em) {
    const pc_drawing *drawing = w->as->drawing;
    pc_glyph *last = &w->glyphs[w->out - 1];
    float shift = fabsf(drawing->runs.items[glyph->run].baseline - drawing->runs.items[last->run].baseline);
    if (shift <= COPY_OFFSET * em && pc_is_copy(last, glyph, COPY_OFFSET * em)) {
        pc_absorb_copy(drawing, last, glyph);
        return REPEATS;
    }
    float back = last->left - glyph->left;
    if (back <= ACCENT_REACH * em &&
        (pc_combining_form(pc_character(glyph)) || pc_combining_form(pc_character(last)))) {
        w->fragment.traits |= PC_HAS_ACCENTS;
        return FOLLOWS;
    }
    /* Within one run, glyphs that overlap are the font's doing: its widths are wrong, or its kerning is tight. */
    if (back < (glyph->run == last->run ? KERNING * em : -(last->right - last->left) / 4)) return FOLLOWS;
    bool is_script = pc_pen_of(drawing, glyph->run)->style.size < w->fragment.size;
    return is_script && shift > COPY_OFFSET * em && back < SCRIPT_RETURN * em ? FOLLOWS : JUMPS;
}

/* A narrow cell clips the end of a word. The word counts as visible, or it would be read as two. */
static bool ends_clipped_word(const walk *w, const pc_glyph *glyph, float gap, float em) {
    return !w->fragment.hidden && !w->has_space && fabsf(gap) <= KERNING * em &&
           !(pc_pen_of(w->as->drawing, glyph->run)->style.flags & PC_STYLE_HIDDEN) &&
           pc_class_of(pc_character(glyph)) != PC_CLASS_UNSPACED;
}

/* Takes any glyph, with all the rules. */
static PC_NOINLINE void take_glyph(walk *w, pc_glyph glyph, float em) {
    uint8_t traits =
        pc_character(&glyph) - ' ' < 0x7F - ' ' && !(glyph.text & PC_GLYPH_RIGHT_TO_LEFT) ? 0 : examine(w, &glyph);
    if (pc_character(&glyph) == ' ') {
        if (!w->has_space || glyph.left < w->space.left) w->space = glyph;
        w->space.right = glyph.right;
        w->has_space = true;
        return;
    }
    pc_fragment *fragment = &w->fragment;
    float gap = w->open ? glyph.left - fragment->right : INFINITY;
    float last_em = w->open ? pc_pen_of(w->as->drawing, w->glyphs[w->out - 1].run)->em : em;
    /* Beside a heading, a gutter is only as wide as the smaller text needs it. */
    float widest = PC_MAX(WIDEST_GAP * PC_MIN(em, last_em), WIDEST_SPACE * PC_MAX(em, last_em));
    em = PC_MAX(em, last_em);
    if (glyph.text & PC_GLYPH_HIDDEN && ends_clipped_word(w, &glyph, gap, em)) glyph.text &= ~(uint32_t)PC_GLYPH_HIDDEN;
    bool jumps = gap > widest || fragment->hidden != ((glyph.text & PC_GLYPH_HIDDEN) != 0);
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
        start_fragment(w, &glyph);
    } else {
        if (pc_gap_parts_words(w->as, &w->glyphs[w->out - 1], &glyph, gap)) glyph.text |= PC_GLYPH_AFTER_GAP;
        w->gaps = w->gaps << 1 | (gap > TRACKING * em);
        if ((w->gaps & SPACED_OUT) == SPACED_OUT) traits |= PC_HAS_SPACED_LETTERS;
    }
    fragment->traits |= traits;
    fragment->left = PC_MIN(fragment->left, glyph.left);
    fragment->right = PC_MAX(fragment->right, glyph.right);
    w->glyphs[w->out++] = glyph;
}

static bool is_plain_letter(uint32_t text, uint32_t flags) {
    return (text & ~(uint32_t)PC_GLYPH_CHARACTER) == flags &&
           pc_class_of(text & PC_GLYPH_CHARACTER) <= PC_CLASS_UNSPACED;
}

/* Takes the glyphs for which take_glyph would come to the usual answer, and returns the first that it leaves. Where
 * words end cannot be predicted, so the loop does not branch on it. */
PC_INLINE uint32_t take_plain_glyphs(walk *w, uint32_t from, uint32_t end, float em) {
    static const float HELD_BACK[] = {-INFINITY, 0}; /* a space does not move the right edge */
    pc_glyph *glyphs = w->glyphs, *out = glyphs + w->out;
    const pc_glyph *glyph = glyphs + from, *stop = glyphs + end;
    uint32_t flags = w->fragment.hidden ? PC_GLYPH_HIDDEN : 0, space = flags | ' ', after_space = 0;
    uint32_t gaps = w->gaps;
    float right = w->fragment.right, widest = WIDEST_GAP * em, tracking = TRACKING * em;
    float word_gap = w->as->word_margin * em, least[] = {-KERNING * em, PC_MAX(word_gap, tracking)};
    for (; glyph < stop; glyph++) {
        uint32_t text = glyph->text;
        float gap = glyph->left - right;
        if (PC_UNLIKELY(gap < least[after_space] || gap > widest)) break;
        if (PC_UNLIKELY(text - space > '~' - ' ')) {
            if (gap > word_gap || !is_plain_letter(text, flags)) break;
            w->fragment.traits |= PC_HAS_WIDE_CHARACTERS;
        }
        uint32_t is_letter = text != space;
        float reach = glyph->right + HELD_BACK[is_letter];
        gaps = gaps << is_letter | (is_letter & (gap > tracking));
        if (PC_UNLIKELY((gaps & SPACED_OUT) == SPACED_OUT)) w->fragment.traits |= PC_HAS_SPACED_LETTERS;
        *out = *glyph;
        out->text = text | after_space * PC_GLYPH_AFTER_SPACE | (uint32_t)(gap > word_gap) * PC_GLYPH_AFTER_GAP;
        out += is_letter;
        right = PC_MAX(right, reach);
        after_space = !is_letter;
    }
    if ((w->has_space = after_space)) w->space = *out;
    w->gaps = gaps;
    w->fragment.right = right;
    w->out = (uint32_t)(out - glyphs);
    return (uint32_t)(glyph - glyphs);
}

void pc_find_fragments(pc_assembler *as) {
    const pc_drawing *drawing = as->drawing;
    walk w = {.as = as, .glyphs = drawing->glyphs.items};
    uint32_t next = 0;
    float last_em = 0;
    for (uint32_t index = 0; index < drawing->runs.count; index++) {
        const pc_run *run = &drawing->runs.items[index];
        const pc_pen *pen = &drawing->pens.items[run->pen];
        if (!pc_tick(as->budget, run->end - next)) return;
        if (w.open && !shares_baseline(&w.fragment, run, pen->style.size)) end_fragment(&w);
        while (next < run->end) {
            if (w.open && !w.has_space && last_em == pen->em) next = take_plain_glyphs(&w, next, run->end, pen->em);
            if (next == run->end) break;
            take_glyph(&w, w.glyphs[next++], pen->em);
            if (!w.has_space) last_em = pen->em;
        }
        end_run(&w, index);
    }
    end_fragment(&w);
    as->mostly_right_to_left = w.right_to_left > w.out / 3; /* the rest includes digits and punctuation */
}
