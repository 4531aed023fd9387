/* Joins the text runs that meet on a baseline, in whatever order they were drawn. A run that overlaps other text is a
 * copy, fills a hole, or gets a line builder of its own, so that two texts are never interleaved. */
#include "base/sort.h"
#include "text/scripts.h"

/* All in ems. */
static const float BAND_STEP = 0.2f, BAND_HEIGHT = 0.45f; /* between neighbouring baselines of a band, and across it */
static const float SAME_BASELINE = 0.3f;
static const float WIDEST_JOIN = 0.5f; /* text drawn apart needs a closer fit than text drawn in one go */
static const float TOUCHING = 0.12f;   /* an overlap that kerning explains */
static const float COPY_OFFSET = 0.2f;
static const float DROP_CAP_RATIO = 1.8f, DROP_CAP_HEIGHT = 0.8f, DROP_CAP_GAP = 1.5f;
static const float INSIDE_DROP_CAP = 0.6f; /* a baseline that is no higher runs through a capital of any face */
enum {
    MOST_DROP_CAPS = 64,       /* on a real page; each costs a look at all its words */
    OPEN_BUILDERS = 8,         /* layers of text on one spot; more only costs time on a hostile page */
    COPIES_PER_COLLISION = 4,  /* a copy may differ in a glyph or two; unrelated text shares a few by chance */
    NEIGHBOURS = 4,            /* glyphs of the other text that one glyph can meet */
    LINES_BESIDE_DROP_CAP = 32 /* it spans a few lines, in a few columns */
};

typedef struct {
    uint32_t copies, collisions, holes;
} overlap;

static uint32_t first_reaching(const pc_glyph *glyphs, const pc_text_run *host, float x) {
    uint32_t low = host->first, high = host->end;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (glyphs[middle].right < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool collide(const pc_glyph *a, const pc_glyph *b) {
    float shared = PC_MIN(a->right, b->right) - PC_MAX(a->left, b->left);
    return shared > PC_MIN(a->right - a->left, b->right - b->left) * 0.4f && !pc_combining_form(pc_character(a)) &&
           !pc_combining_form(pc_character(b));
}

/* Counts the glyphs of `run` that copy or collide with those of `host`, and the holes in `host` that the rest fill.
 * With `absorb`, also marks the copies. */
static overlap compare(const pc_drawing *drawing, const pc_text_run *host, const pc_text_run *run, bool absorb) {
    pc_glyph *glyphs = drawing->glyphs.items;
    overlap found = {0};
    uint32_t hole = UINT32_MAX;
    for (pc_glyph *glyph = glyphs + run->first; glyph < glyphs + run->end; glyph++) {
        uint32_t near = first_reaching(glyphs, host, glyph->left), stop = PC_MIN(host->end, near + NEIGHBOURS);
        pc_glyph *original = NULL;
        bool collides = false;
        for (uint32_t i = near; i < stop && !original; i++) {
            if (pc_is_copy(&glyphs[i], glyph, COPY_OFFSET * host->size)) original = &glyphs[i];
            collides |= collide(&glyphs[i], glyph);
        }
        if (original) {
            found.copies++;
            if (absorb) pc_absorb_copy(drawing, original, glyph), glyph->text |= PC_GLYPH_COPY;
        } else if (collides) {
            found.collisions++;
        } else if (!pc_combining_form(pc_character(glyph))) {
            uint32_t place = first_reaching(glyphs, host, (glyph->left + glyph->right) / 2);
            found.holes += place != hole;
            hole = place;
        }
    }
    return found;
}

static bool fits_over(pc_assembler *as, const pc_line_builder *builder, const pc_text_run *run) {
    const pc_text_run *host = &as->runs.items[builder->longest];
    if (!pc_tick(as->budget, 16 * (size_t)(run->end - run->first))) return false;
    overlap found = compare(as->drawing, host, run, false);
    if (found.copies <= COPIES_PER_COLLISION * found.collisions) return found.collisions == 0 && found.holes <= 1;
    compare(as->drawing, host, run, true);
    return true;
}

static void add_to_line(pc_assembler *as, pc_line_builder *builder, uint32_t index, uint8_t traits) {
    pc_text_run *whole = &builder->whole, *run = &as->runs.items[index];
    as->runs.items[builder->last].next = index;
    builder->last = index;
    if (run->right > whole->right) builder->longest = index;
    if (run->first < whole->first) whole->first = run->first, whole->end = run->end;
    whole->right = PC_MAX(whole->right, run->right);
    whole->box = pc_box_union(whole->box, run->box);
    whole->traits |=
        run->traits | traits | pc_shift_trait(whole, run->baseline, &as->drawing->glyphs.items[run->first]);
    if (run->end - run->first == 1) whole->traits |= PC_HAS_SPACED_LETTERS; /* each may be drawn apart */
    pc_vote_for_style(as->drawing, whole, run->show, run->margin);
}

PC_INLINE bool may_be_drop_cap(const pc_assembler *as, const pc_line_builder *builder) {
    const pc_text_run *cap = &as->runs.items[builder->last];
    if (cap->end - cap->first > 2 || builder->whole.next != builder->last) return false;
    /* It may have a quotation mark before it. A word processor drops the mark alone. */
    uint32_t last = pc_character(&as->drawing->glyphs.items[cap->end - 1]);
    return pc_class_of(last) == PC_CLASS_CAPITAL || last == u'“' || last == u'‘' || last == u'„' || last == u'«';
}

static void place_run(pc_assembler *as, uint32_t index, size_t first_builder) {
    const pc_text_run *run = &as->runs.items[index];
    pc_line_builder *builders = as->builders.items, *nearest = NULL;
    float least = INFINITY;
    for (size_t i = as->builders.count; i > first_builder && as->builders.count - i < OPEN_BUILDERS; i--) {
        pc_line_builder *builder = &builders[i - 1];
        float em = PC_MIN(builder->whole.size, run->size), gap = run->left - builder->whole.right;
        if (gap > WIDEST_JOIN * em || fabsf(builder->whole.baseline - run->baseline) > SAME_BASELINE * em) continue;
        if (builder->whole.size >= DROP_CAP_RATIO * run->size && may_be_drop_cap(as, builder)) continue;
        if (gap >= -TOUCHING * em) {
            if (fabsf(gap) < least) least = fabsf(gap), nearest = builder;
        } else if (fits_over(as, builder, run)) {
            add_to_line(as, builder, index, PC_HAS_OVERLAPS | PC_HAS_ACCENTS);
            return;
        }
    }
    if (nearest) {
        add_to_line(as, nearest, index, 0);
    } else {
        builders[as->builders.count] = (pc_line_builder){*run, index, index};
        builders[as->builders.count++].whole.next = index;
    }
}

static bool same_layer(const pc_text_run *a, const pc_text_run *b) {
    return a->angle == b->angle && a->hidden == b->hidden && a->plane == b->plane;
}

/* Joins a drop cap to the first of the lines that it stands beside. */
static void join_drop_cap(pc_assembler *as, size_t index) {
    pc_line_builder *builders = as->builders.items, *top = NULL;
    const pc_text_run *cap = &builders[index].whole;
    size_t from = index - PC_MIN(index, (size_t)LINES_BESIDE_DROP_CAP);
    for (size_t i = from; i < PC_MIN(as->builders.count, index + LINES_BESIDE_DROP_CAP); i++) {
        const pc_text_run *line = &builders[i].whole;
        float rise = cap->baseline - line->baseline, gap = line->left - cap->right;
        if (line->size * DROP_CAP_RATIO > cap->size || !same_layer(line, cap)) continue;
        /* WeasyPrint starts the first line under a floated first letter, and only the others beside it. */
        bool runs_under = line->left >= cap->left - TOUCHING * line->size && gap < 0 && rise >= line->size / 2 &&
                          rise <= INSIDE_DROP_CAP * cap->size;
        if (line->next == PC_NO_TEXT_RUN || (fabsf(gap) > DROP_CAP_GAP * line->size && !runs_under)) continue;
        if (rise < -line->size / 2 || rise > DROP_CAP_HEIGHT * cap->size - line->size / 3) continue;
        if (!top) top = &builders[i];
    }
    bool drops = top && cap->baseline - top->whole.baseline >= top->whole.size / 2;
    if (!top || (!drops && top->whole.left - cap->right > WIDEST_JOIN * top->whole.size)) return;
    as->runs.items[cap->next].next = top->whole.next;
    top->whole.next = cap->next;
    top->whole.left = cap->left;
    top->whole.box = pc_box_union(top->whole.box, cap->box);
    top->whole.traits |= cap->traits | (drops ? PC_HAS_DROP_CAP : 0);
    builders[index].whole.next = PC_NO_TEXT_RUN;
}

/* A key that sorts runs by plane, angle, visibility and baseline. A band is the runs on about one baseline. Only the
 * body has both hidden and visible runs. */
static uint64_t band_key(const pc_text_run *run, size_t index) {
    enum { STEPS_PER_POINT = 16, MIDDLE = 1 << 20, ANGLES = 361 };
    float steps = PC_MIN(PC_MAX(run->baseline * STEPS_PER_POINT, -MIDDLE), MIDDLE - 1);
    uint32_t group = run->plane ? (run->plane + 1u) * ANGLES + run->angle : 2u * run->angle + run->hidden;
    return (uint64_t)(group << 21 | (uint32_t)(steps + MIDDLE)) << 32 | index;
}

static bool continues_band(const pc_text_run *first, const pc_text_run *last, const pc_text_run *next) {
    return same_layer(first, next) && next->baseline - last->baseline <= BAND_STEP * next->size &&
           next->baseline - first->baseline <= BAND_HEIGHT * next->size;
}

void pc_build_lines(pc_assembler *as) {
    const pc_text_run *runs = as->runs.items;
    size_t count = as->runs.count;
    uint64_t *keys = pc_take_keys(as, count);
    if (!keys || !pc_vector_reserve(as->budget, &as->builders, count)) return;
    for (size_t i = 0; i < count; i++) keys[i] = band_key(&runs[i], i);
    pc_sort_keys(keys, count, keys + count);
    for (size_t start = 0, end; start < count; start = end) {
        const pc_text_run *first = &runs[(uint32_t)keys[start]];
        for (end = start + 1; end < count; end++)
            if (!continues_band(first, &runs[(uint32_t)keys[end - 1]], &runs[(uint32_t)keys[end]])) break;
        for (size_t i = start; i < end; i++) keys[i] = pc_sort_key(runs[(uint32_t)keys[i]].left, (uint32_t)keys[i]);
        pc_sort_keys(keys + start, end - start, keys + count);
        size_t first_builder = as->builders.count;
        for (size_t i = start; i < end; i++) {
            if (!pc_tick(as->budget, 64)) return;
            place_run(as, (uint32_t)keys[i], first_builder);
        }
    }
    as->drop_caps_left = MOST_DROP_CAPS;
    for (size_t i = 0; i < as->builders.count; i++)
        if (may_be_drop_cap(as, &as->builders.items[i]) && pc_tick(as->budget, 256)) join_drop_cap(as, i);
}

static void sort_line(pc_assembler *as, size_t from) {
    pc_glyph *glyphs = as->line.items + from;
    size_t count = as->line.count - from;
    uint64_t *keys = pc_take_keys(as, count);
    as->spare.count = 0;
    if (!keys || !count || !pc_vector_reserve(as->budget, &as->spare, count)) return;
    float place = glyphs->left;
    for (size_t i = 0; i < count; i++) {
        if (pc_class_of(pc_character(&glyphs[i])) != PC_CLASS_MARK)
            place = glyphs[i].left; /* a mark stays with its letter */
        keys[i] = pc_sort_key(place, i);
    }
    pc_sort_keys(keys, count, keys + count);
    memcpy(as->spare.items, glyphs, count * sizeof *glyphs);
    for (size_t i = 0; i < count; i++) glyphs[i] = as->spare.items[(uint32_t)keys[i]];
}

void pc_gather_line(pc_assembler *as, const pc_line_builder *builder) {
    const pc_glyph *glyphs = as->drawing->glyphs.items;
    pc_glyphs *line = &as->line;
    size_t settled = 0; /* glyphs before this keep their gaps: a drop cap, and the letter after it */
    line->count = 0;
    for (uint32_t index = builder->whole.next; index != PC_NO_TEXT_RUN; index = as->runs.items[index].next) {
        const pc_text_run *run = &as->runs.items[index];
        if (!pc_vector_reserve(as->budget, line, run->end - run->first)) return;
        for (uint32_t i = run->first; i < run->end; i++)
            if (!(glyphs[i].text & PC_GLYPH_COPY)) line->items[line->count++] = glyphs[i];
        if (!settled) settled = builder->whole.traits & PC_HAS_DROP_CAP ? line->count + 1 : 1;
    }
    if (builder->whole.next == builder->last || line->count < settled) return;
    if (builder->whole.traits & PC_HAS_OVERLAPS) sort_line(as, settled - 1);
    pc_glyph *after_cap = &line->items[settled - 1];
    if (settled > 1 && pc_drop_cap_is_word(as, after_cap - 1, after_cap, line->items + line->count))
        after_cap->text |= PC_GLYPH_AFTER_GAP;
    float right = line->items[settled - 1].right;
    for (pc_glyph *glyph = line->items + settled; glyph < line->items + line->count; glyph++) {
        glyph->text &= ~(uint32_t)PC_GLYPH_AFTER_GAP;
        if (pc_gap_parts_words(as, glyph - 1, glyph, glyph->left - right)) glyph->text |= PC_GLYPH_AFTER_GAP;
        right = PC_MAX(right, glyph->right);
    }
}
