/* Puts the symbols of formulas in the order in which they are read, where the producer drew them in another.
 *
 * MathType and the old Equation Editor draw a formula font by font. Word draws the limits of a sum after what it sums.
 */
#include "base/sort.h"
#include "kernel/formula/nodes.h"

enum {
    LONGEST_FORMULA = 400, /* symbols */
    MOST_ROWS = 4,         /* of that length */
    MOST_BARS = 50         /* in one formula, and as many large operators */
};

#define EACH_MARK(mark, marks) PC_EACH(pc_mark, mark, marks)

static pc_marks slice(pc_marks marks, size_t start, size_t end) {
    return start < end ? (pc_marks){marks.items + start, end - start, 0} : (pc_marks){0};
}

static void extend(pc_math *m, pc_marks *marks, pc_marks more) {
    PC_RESERVE(m, *marks, more.count);
    EACH_MARK(mark, more) marks->items[marks->count++] = mark;
}

static double top_of(const pc_math *m, const pc_mark *symbol) {
    return pc_least(symbol->top, symbol->baseline - m->t.ROW_ASCENT * symbol->size);
}

static double bottom_of(const pc_math *m, const pc_mark *symbol) {
    return pc_most(symbol->bottom, symbol->baseline + m->t.ROW_DESCENT * symbol->size);
}

static double largest_size(pc_marks symbols) {
    double size = -INFINITY;
    EACH_MARK(symbol, symbols) size = pc_most(size, symbol->size);
    return size;
}

static bool is_large(const pc_mark *symbol) {
    return pc_is_in(symbol->text, PC_MATH_LARGE_OPERATORS);
}

/* Whether a symbol is small, and over, under or beside a large operator. */
static bool is_limit(const pc_math *m, const pc_mark *symbol, const pc_mark *sign) {
    double reach = m->t.LIMIT_REACH * symbol->size;
    return pc_is_between(top_of(m, sign) - reach, symbol->baseline, bottom_of(m, sign) + 2 * reach) &&
           pc_is_between(sign->left - 2 * reach, symbol->left, sign->right + reach) &&
           symbol->size < m->t.SCRIPT_RATIO * sign->size;
}

/* ---- Word's limits. ---- */

/* The stretch that comes back to the operator at `index`, after what that applies to. */
static pc_stretch late_limits(const pc_math *m, pc_marks all, size_t index) {
    pc_mark **symbols = all.items, *sign = symbols[index];
    for (size_t i = index ? index - 1 : 0; i < PC_MIN(index + 2, all.count); i++)
        if (is_limit(m, symbols[i], sign) && symbols[i]->right > sign->left) return (pc_stretch){0};
    size_t start = index + 2, stop = PC_MIN(index + LONGEST_FORMULA, all.count);
    while (start < stop && !(symbols[start]->left < sign->right + m->t.ROW_DESCENT * sign->size)) start++;
    size_t end = start;
    for (; end < stop && symbols[end]->size < m->t.SCRIPT_RATIO * sign->size; end++) {
        double step = symbols[end]->left - symbols[end - 1]->left;
        if (!(end > start && 0 <= step && step < sign->size) && !is_limit(m, symbols[end], sign)) break;
    }
    return (pc_stretch){start, end};
}

/* Moves the limits of Word's sums and integrals to right after their operators. */
static void put_limits_first(pc_math *m, pc_marks symbols) {
    pc_marks moved = {0};
    for (size_t index = symbols.count; index--;) {
        if (symbols.items[index]->face != PC_FACE_UPRIGHT || !is_large(symbols.items[index])) continue;
        pc_math_tick(m, LONGEST_FORMULA);
        pc_stretch limits = late_limits(m, symbols, index);
        if (limits.first == limits.end) continue;
        moved.count = 0;
        extend(m, &moved, slice(symbols, limits.first, limits.end));
        extend(m, &moved, slice(symbols, index + 1, limits.first));
        memcpy(symbols.items + index + 1, moved.items, moved.count * sizeof *moved.items);
    }
}

/* ---- Finding the formulas that were drawn font by font. ---- */

static void add_stretch(pc_math *m, pc_stretches *stretches, pc_stretch added) {
    while (stretches->count && PC_LAST(*stretches).end >= added.first) {
        pc_stretch last = PC_POP(*stretches);
        added = (pc_stretch){PC_MIN(added.first, last.first), PC_MAX(added.end, last.end)};
    }
    PC_PUSH(m, *stretches, added);
}

/* From the leftmost start to the rightmost, and from the highest baseline to the lowest. */
static pc_math_box origins_of(pc_marks symbols) {
    pc_math_box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    EACH_MARK(one, symbols) {
        box = (pc_math_box){pc_least(box.left, one->left), pc_least(box.top, one->baseline),
                            pc_most(box.right, one->left), pc_most(box.bottom, one->baseline)};
    }
    return box;
}

static bool is_among(const pc_math *m, const pc_mark *symbol, pc_math_box origins, double size) {
    double reach = size * (symbol->size < m->t.SCRIPT_RATIO * size ? m->t.LIMIT_REACH : m->t.TERM_REACH);
    double hole = m->t.WIDEST_HOLE * size;
    return pc_is_between(origins.top - reach, symbol->baseline, origins.bottom + reach) &&
           pc_is_between(origins.left - hole, symbol->left, origins.right + hole);
}

/* Adds to a stretch the symbols that were drawn next to it, and stand among its own. */
static pc_stretch widened(const pc_math *m, pc_marks symbols, size_t start, size_t end) {
    pc_math_box origins = origins_of(slice(symbols, start, end));
    double size = largest_size(slice(symbols, start, end));
    while (start && end - start < LONGEST_FORMULA && is_among(m, symbols.items[start - 1], origins, size)) start--;
    while (end < symbols.count && end - start < LONGEST_FORMULA && is_among(m, symbols.items[end], origins, size))
        end++;
    return (pc_stretch){start, end};
}

/* For each symbol, the earlier one on its baseline that it goes back behind to fill a hole; or else itself. */
static size_t *find_holes(pc_math *m, pc_marks symbols) {
    uint64_t *keys = pc_math_take(m, 2 * symbols.count, sizeof *keys);
    size_t *starts = pc_math_take(m, symbols.count, sizeof *starts);
    for (size_t i = 0; i < symbols.count; i++) keys[i] = pc_sort_key((float)symbols.items[i]->baseline + 0.0f, i);
    pc_sort_keys(keys, symbols.count, keys + symbols.count);
    for (size_t i = 0, rightmost = 0; i < symbols.count; i++) {
        size_t index = (uint32_t)keys[i];
        if (!i || keys[i] >> 32 != keys[i - 1] >> 32) rightmost = index;
        const pc_mark *symbol = symbols.items[index], *last = symbols.items[rightmost];
        starts[index] = index;
        if (symbol->left >= last->left || index - rightmost > LONGEST_FORMULA)
            rightmost = index;
        else if (symbol->right < last->left + m->t.ROW_DESCENT * last->size &&
                 (symbol->face == PC_FACE_SYMBOL || last->face == PC_FACE_SYMBOL))
            starts[index] = rightmost;
    }
    return starts;
}

/* The stretches in which a symbol font fills the holes that other symbols left on their baseline. */
static pc_stretches find_tangles(pc_math *m, pc_marks symbols) {
    pc_stretches found = {0}, tangles = {0};
    size_t *starts = find_holes(m, symbols);
    for (size_t i = 0; i < symbols.count; i++)
        if (starts[i] != i) add_stretch(m, &found, (pc_stretch){starts[i], i + 1});
    for (size_t i = 0; i < found.count; i++)
        if (found.items[i].end - found.items[i].first <= LONGEST_FORMULA)
            add_stretch(m, &tangles, widened(m, symbols, found.items[i].first, found.items[i].end));
    return tangles;
}

/* ---- Ordering them by place. ---- */

/* A symbol, a bar or a group of symbols, with what it is sorted by. */
typedef struct {
    double keys[3];
    pc_marks members;
} placed;
typedef PC_LIST(placed) placed_list;

static bool has_lower_keys(const void *first, const void *second) {
    const placed *one = first, *other = second;
    for (size_t i = 0; i < PC_COUNT(one->keys); i++)
        if (one->keys[i] != other->keys[i]) return one->keys[i] < other->keys[i];
    return false;
}

/* Settles a tie by the first members, so that the order of drawing plays no part. */
static bool is_placed_before(const void *first, const void *second) {
    if (has_lower_keys(first, second) || has_lower_keys(second, first)) return has_lower_keys(first, second);
    const pc_mark *one = ((const placed *)first)->members.items[0], *other = ((const placed *)second)->members.items[0];
    int order = pc_compare_texts(one->text.utf8, other->text.utf8);
    return order ? order < 0 : one->first != other->first ? one->first < other->first : one->end < other->end;
}

static bool is_narrower(const void *first, const void *second) {
    const pc_mark *one = *(pc_mark *const *)first, *other = *(pc_mark *const *)second;
    return one->right - one->left < other->right - other->left;
}

static bool is_smaller(const void *one, const void *other) {
    return (*(pc_mark *const *)one)->size < (*(pc_mark *const *)other)->size;
}

static pc_marks bars_among(pc_math *m, pc_marks symbols, pc_marks bars) {
    double slack = m->t.ROW_DESCENT * largest_size(symbols), right = -INFINITY, top = INFINITY;
    pc_math_box origins = origins_of(symbols);
    EACH_MARK(symbol, symbols) right = pc_most(right, symbol->right), top = pc_least(top, top_of(m, symbol));
    pc_marks found = {0};
    pc_math_tick(m, bars.count + symbols.count);
    EACH_MARK(bar, bars) {
        if (origins.left - slack < bar->left && bar->right < right + 2 * slack &&
            pc_is_between(top - slack, bar->top, origins.bottom) && found.count < MOST_BARS)
            PC_PUSH(m, found, bar);
    }
    return found;
}

static void add_by_place(pc_math *m, pc_marks symbols, pc_marks bars, pc_marks *ordered);

/* Takes the marks that a bar spans out of a list, and adds each to those above it or to those below. */
static void take_spanned(pc_math *m, pc_marks *marks, const pc_mark *bar, pc_marks sides[2]) {
    size_t kept = 0;
    EACH_MARK(one, *marks) {
        bool is_below = !((one->text.length ? one->baseline : one->top) < bar->top);
        if (pc_is_between(bar->left, (one->left + one->right) / 2, bar->right))
            PC_PUSH(m, sides[is_below], one);
        else
            marks->items[kept++] = one;
    }
    marks->count = kept;
}

/* Takes what a bar spans out of both lists. Returns the symbols above it, and then those below. */
static pc_marks take_terms(pc_math *m, pc_marks *symbols, pc_marks *bars, const pc_mark *bar) {
    pc_marks terms[2] = {0}, inner[2] = {0}, ordered = {0};
    take_spanned(m, symbols, bar, terms);
    take_spanned(m, bars, bar, inner);
    for (size_t side = 0; side < 2; side++) add_by_place(m, terms[side], inner[side], &ordered);
    return ordered;
}

/* Takes a large operator and what is over and under it out of the list, and returns them. */
static pc_marks take_limits(pc_math *m, pc_marks *symbols, const pc_mark *sign) {
    placed_list taken = {0};
    size_t kept = 0;
    EACH_MARK(one, *symbols) {
        bool is_beside = pc_is_between(sign->top, one->baseline - one->size / 2, sign->bottom) ||
                         one->left > sign->right + sign->size / 2;
        if (one == sign || (is_limit(m, one, sign) && !is_beside)) {
            placed limit = {{one != sign, one->baseline > sign->baseline, one->left}, {0}};
            PC_PUSH(m, limit.members, one);
            PC_PUSH(m, taken, limit);
        } else {
            symbols->items[kept++] = one;
        }
    }
    symbols->count = kept;
    PC_SORT(m, taken, has_lower_keys);
    pc_marks ordered = {0};
    for (size_t i = 0; i < taken.count; i++) extend(m, &ordered, taken.items[i].members);
    return ordered;
}

/* The size under which a symbol is an index. */
static double script_size(pc_math *m, pc_marks symbols) {
    pc_marks by_size = {0};
    extend(m, &by_size, symbols);
    PC_SORT(m, by_size, is_smaller);
    return by_size.count ? m->t.SCRIPT_RATIO * by_size.items[by_size.count * 9 / 10]->size : 0;
}

static void add_group(pc_math *m, placed_list *groups, double left, pc_marks members) {
    if (members.count) PC_PUSH(m, *groups, (placed){{left}, members});
}

static bool is_script(const placed *group, double smallest) {
    return group->members.count == 1 && group->members.items[0]->size < smallest;
}

/* Orders one row from the left: a numerator before its denominator, and an exponent before an index. It uses up both
 * lists. */
static void add_by_place(pc_math *m, pc_marks symbols, pc_marks bars, pc_marks *ordered) {
    placed_list groups = {0};
    PC_SORT(m, bars, is_narrower);
    while (bars.count && symbols.count > 1) {
        const pc_mark *bar = PC_POP(bars);
        add_group(m, &groups, bar->left, take_terms(m, &symbols, &bars, bar));
    }
    pc_marks signs = {0};
    EACH_MARK(symbol, symbols) {
        if (is_large(symbol) && signs.count < MOST_BARS) PC_PUSH(m, signs, symbol);
    }
    EACH_MARK(sign, signs) add_group(m, &groups, sign->left, take_limits(m, &symbols, sign));
    for (size_t i = 0; i < symbols.count; i++) add_group(m, &groups, symbols.items[i]->left, slice(symbols, i, i + 1));
    PC_SORT(m, groups, is_placed_before);
    double smallest = script_size(m, symbols), baseline = 0;
    for (size_t start = 0, end; start < groups.count; start = end) {
        for (end = start; end < groups.count && is_script(&groups.items[end], smallest);) end++;
        for (int is_lowered = 0; is_lowered < 2; is_lowered++)
            for (size_t i = start; i < end; i++)
                if ((groups.items[i].members.items[0]->baseline > baseline) == is_lowered)
                    extend(m, ordered, groups.items[i].members);
        if (end > start) continue;
        extend(m, ordered, groups.items[end++].members);
        baseline = PC_LAST(*ordered)->baseline;
    }
}

/* Cuts symbols into rows where white runs right through them, and orders each row. */
static void untangle(pc_math *m, pc_marks symbols) {
    pc_marks bars = bars_among(m, symbols, m->bars), ordered = {0}, row = {0};
    double size = largest_size(symbols), reached = -INFINITY;
    placed_list extents = {0};
    for (size_t i = 0; i < bars.count; i++) {
        double reach = m->t.BAR_REACH * size;
        PC_PUSH(m, extents,
                (placed){{bars.items[i]->top - reach, bars.items[i]->bottom + reach}, slice(bars, i, i + 1)});
    }
    for (size_t i = 0; i < symbols.count; i++) {
        const pc_mark *one = symbols.items[i];
        double reach = is_large(one) ? m->t.ROW_DESCENT * size : 0;
        PC_PUSH(m, extents, (placed){{top_of(m, one) - reach, bottom_of(m, one) + reach}, slice(symbols, i, i + 1)});
    }
    PC_SORT(m, extents, is_placed_before);
    for (size_t i = 0; i < extents.count; i++) {
        const placed *extent = &extents.items[i];
        if (extent->members.items[0]->text.length) extend(m, &row, extent->members);
        reached = pc_most(reached, extent->keys[1]);
        if (!row.count || (i + 1 < extents.count && !(extent[1].keys[0] > reached))) continue;
        add_by_place(m, row, bars_among(m, row, bars), &ordered);
        row.count = 0;
    }
    memcpy(symbols.items, ordered.items, ordered.count * sizeof *ordered.items);
}

/* ---- The glyphs, as they were drawn and as they are read. ---- */

static void number_anew(pc_math *m) {
    pc_mark *copies = pc_math_take(m, m->ordered.count, sizeof *copies);
    size_t end = 0;
    m->symbols = (pc_marks){0};
    EACH_MARK(symbol, m->ordered) {
        *copies = *symbol;
        copies->first = end, copies->end = end += symbol->end - symbol->first;
        PC_PUSH(m, m->symbols, copies++);
    }
    EACH_MARK(symbol, m->drawn) {
        if (symbol->end > symbol->first) PC_PUSH(m, m->drawn_firsts, symbol->first);
    }
}

void pc_put_in_reading_order(pc_math *m) {
    unsigned faces = 0;
    EACH_MARK(symbol, m->drawn) faces |= 1u << symbol->face;
    m->symbols = m->ordered = m->drawn;
    if (!(faces & (1u << PC_FACE_UPRIGHT | 1u << PC_FACE_SYMBOL))) return;
    pc_marks symbols = {0};
    extend(m, &symbols, m->drawn);
    put_limits_first(m, symbols);
    pc_stretches tangles = faces & 1u << PC_FACE_SYMBOL ? find_tangles(m, symbols) : (pc_stretches){0};
    for (size_t i = 0; i < tangles.count; i++)
        if (tangles.items[i].end - tangles.items[i].first <= MOST_ROWS * LONGEST_FORMULA)
            untangle(m, slice(symbols, tangles.items[i].first, tangles.items[i].end));
    if (!memcmp(symbols.items, m->drawn.items, symbols.count * sizeof *symbols.items)) return;
    m->ordered = symbols;
    number_anew(m);
}

static bool starts_before(const void *one, const void *other) {
    return ((const pc_stretch *)one)->first < ((const pc_stretch *)other)->first;
}

/* The first symbol that ends after a glyph. */
static size_t symbol_at(pc_marks symbols, size_t glyph) {
    size_t index;
    PC_BISECT(index, symbols, glyph < symbols.items[index]->end);
    return index;
}

pc_stretches pc_drawn_stretches(pc_math *m, size_t first, size_t end) {
    pc_stretches pieces = {0}, joined = {0};
    if (m->ordered.items == m->drawn.items) {
        PC_PUSH(m, pieces, (pc_stretch){first, end});
        return pieces;
    }
    for (size_t i = symbol_at(m->symbols, first); i < m->symbols.count && m->symbols.items[i]->first < end; i++) {
        const pc_mark *read = m->symbols.items[i];
        size_t start = PC_MAX(read->first, first), stop = PC_MIN(read->end, end), drawn = m->ordered.items[i]->first;
        if (start < stop) PC_PUSH(m, pieces, (pc_stretch){drawn + (start - read->first), drawn + (stop - read->first)});
    }
    pc_math_tick(m, pieces.count);
    PC_SORT(m, pieces, starts_before);
    for (size_t i = 0; i < pieces.count; i++) {
        pc_stretch piece = pieces.items[i];
        if (i && pc_count_at_most(m->drawn_firsts, piece.first - 1) ==
                     pc_count_at_most(m->drawn_firsts, PC_LAST(joined).end - 1))
            PC_LAST(joined).end = piece.end; /* only spaces are between them */
        else
            PC_PUSH(m, joined, piece);
    }
    return joined;
}
