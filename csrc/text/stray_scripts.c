/* Joins a mark or an exponent that got a line builder of its own to that of the number which it touches. That happens
 * if it was drawn apart from its line, or is raised very high. */
#include "text/scripts.h"

/* In ems of the number. */
static const float HIGHEST_SCRIPT = 0.75f, DEEPEST_SCRIPT = 0.45f;
static const float WIDEST_GAP = 0.1f, DEEPEST_OVERLAP = 0.2f;
static const float SAME_BASELINE = 0.07f;
static const float LEAST_SHARE = 0.35f; /* of the number's size; smaller text is a label */
enum {
    LONGEST_STRAY = 12, /* glyphs */
    NEIGHBOURS = 48     /* builders on either side: the cells of a wide row, and their marks */
};

static bool is_stray(const pc_assembler *as, const pc_line_builder *builder) {
    const pc_text_run *whole = &builder->whole;
    if (whole->end - whole->first > LONGEST_STRAY || whole->next == PC_NO_TEXT_RUN) return false;
    size_t count = 0;
    bool has_digit = false;
    for (uint32_t index = whole->next; index != PC_NO_TEXT_RUN; index = as->runs.items[index].next) {
        const pc_text_run *run = &as->runs.items[index];
        for (uint32_t i = run->first; i < run->end; i++) {
            uint32_t character = pc_character(&as->drawing->glyphs.items[i]);
            if (++count > LONGEST_STRAY || !pc_may_be_script(character)) return false;
            has_digit |= pc_is_figure(character);
        }
    }
    return has_digit && pc_is_typeset(pc_pen_of(as->drawing, whole->show));
}

static bool touches(float right, float left, float em) {
    return left - right < WIDEST_GAP * em && left - right > -DEEPEST_OVERLAP * em;
}

/* True if the script touches a number of the host, and lies over none of its glyphs. */
static bool touches_number(pc_assembler *as, const pc_text_run *host, const pc_text_run *script) {
    const pc_glyph *glyphs = as->drawing->glyphs.items;
    float em = host->size, slack = DEEPEST_OVERLAP * em;
    bool found = false;
    for (uint32_t index = host->next; index != PC_NO_TEXT_RUN; index = as->runs.items[index].next) {
        const pc_text_run *run = &as->runs.items[index];
        if (!pc_tick(as->budget, 4 * (size_t)(run->end - run->first))) return false;
        for (const pc_glyph *glyph = glyphs + run->first; glyph < glyphs + run->end; glyph++) {
            if (glyph->right > script->left + slack && glyph->left < script->right - slack) return false;
            found |= (touches(glyph->right, script->left, em) && pc_number_ending_at(glyphs + run->first, glyph)) ||
                     (touches(script->right, glyph->left, em) && pc_is_figure(pc_character(glyph)));
        }
    }
    return found;
}

static bool is_alike(const pc_text_run *one, const pc_text_run *other) {
    return other->next != PC_NO_TEXT_RUN && one->angle == other->angle && one->hidden == other->hidden &&
           one->plane == other->plane;
}

/* Text of the host's own size is left alone: what touches by chance is far more common, as in charts. */
static bool may_be_host(const pc_text_run *host, const pc_text_run *script) {
    float em = host->size, rise = (host->baseline - script->baseline) / em;
    return script->size < PC_LARGEST_SCRIPT * em && script->size > LEAST_SHARE * em && is_alike(script, host) &&
           rise < HIGHEST_SCRIPT && rise > -DEEPEST_SCRIPT && pc_level_of_small_text(rise) &&
           script->left < host->right + WIDEST_GAP * em && script->right > host->left - WIDEST_GAP * em;
}

static void merge(pc_assembler *as, pc_line_builder *host, pc_line_builder *other) {
    pc_text_run *whole = &host->whole;
    as->runs.items[host->last].next = other->whole.next;
    host->last = other->last;
    whole->left = PC_MIN(whole->left, other->whole.left);
    whole->right = PC_MAX(whole->right, other->whole.right);
    whole->box = pc_box_union(whole->box, other->whole.box);
    whole->traits |= other->whole.traits | PC_HAS_SHIFTS | PC_HAS_OVERLAPS; /* the latter has the glyphs sorted */
    other->whole.next = PC_NO_TEXT_RUN;
}

/* Looks for the script's host among the builders from `first` to `end`. */
static void attach(pc_assembler *as, pc_line_builder *script, pc_line_builder *first, pc_line_builder *end) {
    pc_line_builder *host = first;
    if (!pc_tick(as->budget, 8 * (size_t)(end - first))) return;
    while (host < end &&
           !(may_be_host(&host->whole, &script->whole) && touches_number(as, &host->whole, &script->whole)))
        host++;
    if (host == end) return;
    merge(as, host, script);
    /* The line may go on right after the script, as with a full stop. */
    const pc_text_run *whole = &host->whole;
    for (pc_line_builder *rest = first; rest < end && whole->right == script->whole.right; rest++)
        if (rest != host && is_alike(whole, &rest->whole) && touches(whole->right, rest->whole.left, whole->size) &&
            fabsf(rest->whole.baseline - whole->baseline) <= SAME_BASELINE * whole->size)
            merge(as, host, rest);
}

void pc_attach_stray_scripts(pc_assembler *as) {
    pc_line_builder *builders = as->builders.items;
    size_t count = as->builders.count, searched = 0;
    /* Builders come from the top down. Only where the size changes within a line's height can there be a script. */
    for (size_t i = 1; i < count; i++) {
        const pc_text_run *above = &builders[i - 1].whole, *below = &builders[i].whole;
        if (PC_LIKELY(above->size == below->size)) continue;
        float em = PC_MAX(above->size, below->size), reach = HIGHEST_SCRIPT * em;
        if (fabsf(below->baseline - above->baseline) > reach) continue;
        if (!pc_tick(as->budget, 4 * NEIGHBOURS)) return;
        size_t first = i - 1, end = i + 1;
        while (first > searched && i - first < NEIGHBOURS &&
               fabsf(builders[first - 1].whole.baseline - above->baseline) < reach)
            first--;
        while (end < count && end - i < NEIGHBOURS && fabsf(builders[end].whole.baseline - below->baseline) < reach)
            end++;
        size_t from = i - PC_MIN(i, (size_t)NEIGHBOURS), to = PC_MIN(count, end + NEIGHBOURS);
        for (size_t j = PC_MAX(first, searched); j < end; j++) {
            if (builders[j].whole.size >= PC_LARGEST_SCRIPT * em) continue;
            if (is_stray(as, &builders[j])) attach(as, &builders[j], builders + from, builders + to);
            searched = j + 1;
        }
    }
}
