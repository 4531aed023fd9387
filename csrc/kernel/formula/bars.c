/* Makes fractions, roots and overlines of a page's thin rules.
 *
 * Producers draw the parts of a formula one after another, so each part is a stretch of the page's nodes. That keeps
 * the rules of a table, and the lines beside a formula, out of it. */
#include "kernel/formula/nodes.h"

enum {
    BAND = 16,          /* points; the height of the bands in which nodes are looked up */
    MOST_IN_BAND = 800, /* a band with more is no text */
    MOST_BARS = 1500    /* on a page; only a drawing has more, and its narrowest are looked at */
};

/* A node in the page's order of drawing, in which a stretch can be replaced by one node. */
typedef struct link {
    pc_node *node; /* null for the link before the first and after the last */
    struct link *previous, *next;
    bool is_replaced;
} link;
typedef PC_LIST(link *) links;
#define EACH_LINK(one, list) PC_EACH(link, one, list)

typedef struct {
    double number;
    links links;      /* that start or end in it */
    pc_marks waiting; /* the bars that are still to be read, the widest first */
} band;

/* A stretch of the sequence. */
typedef struct {
    links links;
    pc_row nodes;
} term;

typedef struct {
    pc_math *m;
    PC_LIST(band) bands; /* those at and beside a bar, from the top */
    const pc_mark *bar;  /* that is being read */
    links near;          /* the nodes that start or end near its height, and reach into its width or touch its start */
    term upper, lower, index, whole; /* kept from bar to bar for their memory */
} reader;

/* ---- The sequence. ---- */

static double band_at(double y) {
    return floor(y / BAND);
}

static band *find_band(const reader *r, double number) {
    size_t index;
    PC_BISECT(index, r->bands, number <= r->bands.items[index].number);
    return index < r->bands.count && r->bands.items[index].number == number ? &r->bands.items[index] : NULL;
}

static void insert(reader *r, link *before, pc_node *node, link *after) {
    link *added = pc_math_take(r->m, 1, sizeof *added);
    *added = (link){node, before, after, false};
    before->next = after->previous = added;
    double numbers[] = {band_at(node->top), band_at(node->bottom)};
    for (size_t i = numbers[0] == numbers[1]; i < PC_COUNT(numbers); i++) {
        band *home = find_band(r, numbers[i]);
        if (home && home->links.count < MOST_IN_BAND) PC_PUSH(r->m, home->links, added);
    }
}

static void clear(term *t) {
    t->links.count = t->nodes.count = 0;
}

static void add(reader *r, term *t, link *one) {
    PC_PUSH(r->m, t->links, one);
    PC_PUSH(r->m, t->nodes, one->node);
}

static void add_all(reader *r, term *t, const term *more) {
    EACH_LINK(one, more->links) add(r, t, one);
}

typedef bool node_test(const reader *r, const pc_node *node, const void *state);

/* Finds the nodes around `start` that belong, as far as they make one row of about this size. */
static void find_stretch(reader *r, link *start, node_test *belongs, const void *state, double size, term *found) {
    const pc_math_thresholds *t = &r->m->t;
    link *ends[] = {start, start};
    double top = start->node->top, bottom = start->node->bottom;
    for (size_t turn = 0; turn < 4; turn++) { /* one side may widen the other */
        link **end = &ends[turn % 2], *next;
        while ((next = turn % 2 ? (*end)->next : (*end)->previous)->node && belongs(r, next->node, state)) {
            const pc_node *node = next->node;
            bool is_small = !(pc_least(node->size, start->node->size) > t->SCRIPT_RATIO * size);
            double reach = t->TERM_ROW_GAP * pc_most(size, node->size) * (is_small ? 2 : 1);
            if (node->top > bottom + reach || node->bottom < top - reach) break;
            *end = next;
            top = pc_least(top, node->top), bottom = pc_most(bottom, node->bottom), size = pc_most(size, node->size);
        }
    }
    for (link *one = ends[0]; one != ends[1]->next; one = one->next) add(r, found, one);
    pc_math_tick(r->m, found->links.count);
}

static bool is_linked_before(const void *one, const void *other) {
    return (*(link *const *)one)->node->first < (*(link *const *)other)->node->first;
}

/* If the nodes of `whole` follow each other, puts one in their place that covers them and the bar, and has copies of
 * the parts. Returns it, or null. */
static pc_node *replace(reader *r, pc_node_kind kind, pc_token text, const pc_node *like, pc_row first,
                        const pc_row *second) {
    pc_math *m = r->m;
    links members = r->whole.links;
    PC_SORT(m, members, is_linked_before);
    for (size_t i = 1; i < members.count; i++)
        if (members.items[i - 1]->next != members.items[i]) return NULL;
    pc_node *node = pc_around(m, kind, text, r->whole.nodes, like);
    node->left = pc_least(node->left, r->bar->left), node->right = pc_most(node->right, r->bar->right);
    node->top = pc_least(node->top, r->bar->top);
    pc_math_structure *structure = pc_structure_of(m, node);
    PC_PUSH(m, structure->parts, pc_copy_row(m, first));
    if (second) PC_PUSH(m, structure->parts, pc_copy_row(m, *second));
    EACH_LINK(member, members) member->is_replaced = true;
    insert(r, members.items[0]->previous, node, PC_LAST(members)->next);
    return node;
}

/* ---- The terms of one bar. ---- */

/* Cuts a run of letters or digits at the end of a bar that covers only its start. */
static void cut_runs(reader *r) {
    pc_math *m = r->m;
    const pc_mark *bar = r->bar;
    EACH_LINK(one, r->near) {
        pc_node *node = one->node;
        pc_token text = node->text;
        if (text.length < 2 || !(node->kind & (PC_VARIABLE | PC_ITALICS | PC_NUMBER))) continue;
        bool is_under =
            pc_is_between(0, node->top - bar->top, m->t.FARTHEST_OVERLINED * node->size) && node->left > bar->left - 1;
        if (!is_under || !(node->right - bar->right > m->t.TERM_OVERHANG * node->size)) continue;
        if (node->end - node->first != text.length) continue;
        double share = (bar->right - node->left) / (node->right - node->left);
        size_t count = (size_t)pc_least((double)text.length - 1, pc_most(1, rint(share * (double)text.length)));
        pc_string start = pc_text_start(text.utf8, count);
        pc_node *rest =
            pc_around(m, node->kind, pc_token_of(m, pc_text_after(text.utf8, start.size)), PC_ROW(node), node);
        node->text = pc_token_of(m, start);
        rest->left = node->right = bar->right;
        rest->first = node->end = node->first + count;
        insert(r, one, rest, one->next);
        return;
    }
}

/* Above or below the bar, up to the next wider one. */
typedef struct {
    bool is_below;
    double room;
} side;

static double gap_to_bar(const reader *r, const pc_node *node, const side *s) {
    double y = (r->bar->top + r->bar->bottom) / 2;
    return s->is_below ? node->top - y : y - node->bottom;
}

static bool is_on_side(const reader *r, const pc_node *node, const void *s) {
    const pc_mark *bar = r->bar;
    double slack = r->m->t.TERM_OVERHANG * node->size;
    return node->left > bar->left - slack && node->right < bar->right + slack &&
           pc_is_between(bar->left, pc_middle(node), bar->right) &&
           pc_is_between(-slack / 4, gap_to_bar(r, node, s), ((const side *)s)->room);
}

/* Finds what stands right above or below the bar, within its width. */
static void find_term(reader *r, const side *s, term *found) {
    link *nearest = NULL;
    pc_node *main = NULL;
    EACH_LINK(one, r->near) {
        double gap = gap_to_bar(r, one->node, s);
        if (!(gap < r->m->t.FARTHEST_TERM * one->node->size) || !is_on_side(r, one->node, s)) continue;
        if (!nearest || gap < gap_to_bar(r, nearest->node, s)) nearest = one;
        main = main ? pc_main_node(PC_ROW(main, one->node)) : one->node;
    }
    if (nearest) find_stretch(r, nearest, is_on_side, s, main->size, found);
}

/* By how many ems the bar passes each end of a term. */
typedef struct {
    double left, right;
} margins;

static margins margins_of(const reader *r, pc_row nodes) {
    double size = pc_main_node(nodes)->size;
    pc_math_box bounds = pc_bounds(nodes);
    return (margins){(bounds.left - r->bar->left) / size, (r->bar->right - bounds.right) / size};
}

/* Whether nodes are no row of a table, with its wide gaps, and no line of prose. */
static bool may_be_term(const pc_math *m, pc_row nodes, bool is_sure) {
    double widest = is_sure ? m->t.WIDEST_PREMISE_GAP : m->t.WIDEST_TERM_GAP;
    size_t words = 0;
    for (size_t i = 0; i < nodes.count; i++) {
        const pc_node *node = nodes.items[i];
        if (node->kind == PC_PROSE || (i && (node->left - nodes.items[i - 1]->right) / node->size >= widest))
            return false;
        words += node->kind == PC_WORD;
    }
    return words < m->t.MOST_TERM_WORDS;
}

/* ---- What the bar is. ---- */

/* Where the index of a root may be. */
typedef struct {
    const pc_node *sign, *base;
    const pc_node *start; /* of the index, once it is known */
} crook;

static bool is_in_crook(const reader *r, const pc_node *node, const void *state) {
    const crook *c = state;
    const pc_math_thresholds *t = &r->m->t;
    return pc_is_between(c->sign->top - c->base->size / 2, node->bottom, c->sign->bottom) &&
           node->right < c->sign->right + t->BAR_GAP &&
           node->size < t->SCRIPT_RATIO * t->SCRIPT_RATIO * c->base->size && node != c->sign &&
           (!c->start || node->y == c->start->y);
}

static link *root_sign(const reader *r) {
    EACH_LINK(one, r->near) {
        const pc_node *sign = one->node;
        double slack = r->m->t.BAR_GAP * sign->size;
        if (PC_IS(sign->text, "√") && fabs(sign->right - r->bar->left) < slack &&
            pc_is_between(-slack, r->bar->top - sign->top, 2 * slack))
            return one;
    }
    return NULL;
}

static bool read_root(reader *r) {
    link *sign = root_sign(r);
    if (!sign) return false;
    clear(&r->whole), clear(&r->index);
    add(r, &r->whole, sign);
    EACH_LINK(one, r->lower.links) {
        if (one != sign) add(r, &r->whole, one);
    }
    size_t end = r->whole.nodes.count;
    if (end == 1) return false;
    crook c = {sign->node, pc_main_node(pc_slice(r->whole.nodes, 1, end)), NULL};
    link *beside[] = {sign->previous, sign->next, PC_LAST(r->whole.links)->next};
    for (size_t i = 0; i < PC_COUNT(beside) && !c.start; i++) {
        const pc_node *node = beside[i]->node;
        if (!node || !is_in_crook(r, node, &c) || !(node->right > sign->node->left + r->m->t.BAR_GAP)) continue;
        c.start = node;
        find_stretch(r, beside[i], is_in_crook, &c, node->size, &r->index);
    }
    add_all(r, &r->whole, &r->index);
    return replace(r, PC_ROOT, PC_TOKEN(r->m, ""), c.base, pc_slice(r->whole.nodes, 1, end), &r->index.nodes);
}

static bool is_mostly_sure(pc_row nodes) {
    size_t sure = 0;
    PC_EACH_NODE(node, nodes) sure += node->is_sure;
    return 3 * sure >= nodes.count;
}

static bool read_fraction(reader *r) {
    pc_math *m = r->m;
    pc_row upper = r->upper.nodes, lower = r->lower.nodes;
    margins over = margins_of(r, upper), under = margins_of(r, lower);
    double padding = 2 * m->t.BAR_PADDING;
    if (pc_least(over.left + over.right, under.left + under.right) > padding) return false;
    if (fabs(over.left - over.right) > padding || fabs(under.left - under.right) > padding) return false;
    bool is_sure = is_mostly_sure(upper) && is_mostly_sure(lower);
    if (!may_be_term(m, upper, is_sure) || !may_be_term(m, lower, is_sure)) return false;
    clear(&r->whole);
    add_all(r, &r->whole, &r->upper), add_all(r, &r->whole, &r->lower);
    pc_node *fraction = replace(r, PC_FRACTION, PC_TOKEN(m, ""), pc_main_node(r->whole.nodes), upper, &lower);
    if (fraction) fraction->is_centred = true, fraction->y = (r->bar->top + r->bar->bottom) / 2;
    return fraction;
}

static bool read_overline(reader *r) {
    pc_math *m = r->m;
    pc_row nodes = r->lower.nodes;
    const pc_node *base = pc_main_node(nodes);
    margins ends = margins_of(r, nodes);
    if (!(pc_bounds(nodes).top - r->bar->bottom < m->t.FARTHEST_OVERLINED * base->size)) return false;
    if (pc_most(ends.left, ends.right) > m->t.TERM_OVERHANG || !may_be_term(m, nodes, false)) return false;
    clear(&r->whole);
    add_all(r, &r->whole, &r->lower);
    return replace(r, PC_ACCENT, PC_TOKEN(m, "\\overline"), base, nodes, NULL);
}

static bool read_underscore(reader *r) {
    pc_math *m = r->m;
    const pc_mark *bar = r->bar;
    EACH_LINK(one, r->near) {
        const pc_node *node = one->node;
        if (pc_is_between(-m->t.BAR_GAP, bar->left - node->right, m->t.BAR_GAP * node->size) &&
            fabs(bar->bottom - node->y) < m->t.UNDERSCORE_LEVEL * node->size &&
            pc_is_between(m->t.NARROWEST_UNDERSCORE, (bar->right - bar->left) / node->size, m->t.WIDEST_UNDERSCORE)) {
            pc_node *sign = pc_new_node(m, PC_SIGN, PC_TOKEN(m, "_"), node->right, bar->right, node->y, node->size,
                                        node->end, node->end, node->font);
            insert(r, one, sign, one->next);
            return true;
        }
    }
    return false;
}

/* Finds the nodes near the bar, and how much room the wider bars leave on each side. */
static void look_around(reader *r, side *above, side *below) {
    const pc_mark *bar = r->bar;
    double y = (bar->top + bar->bottom) / 2;
    r->near.count = 0;
    for (int step = -1; step <= 1; step++) {
        band *beside = find_band(r, band_at(bar->top) + step);
        if (!beside) continue;
        pc_marks *waiting = &beside->waiting;
        if (waiting->count && PC_LAST(*waiting) == bar) waiting->count--;
        size_t skipped = waiting->count > MOST_IN_BAND ? waiting->count - MOST_IN_BAND : 0;
        for (size_t i = skipped; i < waiting->count; i++) {
            const pc_mark *other = waiting->items[i];
            if (!(other->left < bar->left + 1 && other->right > bar->right - 1)) continue;
            if (other->top - y > 0) below->room = pc_least(below->room, other->top - y);
            if (y - other->bottom > 0) above->room = pc_least(above->room, y - other->bottom);
        }
        EACH_LINK(one, beside->links) {
            if (one->node->right > bar->left - BAND / 2 && one->node->left < bar->right && !one->is_replaced)
                PC_PUSH(r->m, r->near, one);
        }
        pc_math_tick(r->m, beside->links.count + waiting->count - skipped);
    }
}

static bool read_bar(reader *r) {
    side above = {false, INFINITY}, below = {true, INFINITY};
    look_around(r, &above, &below);
    cut_runs(r);
    clear(&r->lower), clear(&r->upper);
    find_term(r, &below, &r->lower);
    if (r->lower.nodes.count) {
        find_term(r, &above, &r->upper);
        if (read_root(r) || (r->upper.nodes.count && read_fraction(r)) || read_overline(r)) return true;
    }
    return read_underscore(r);
}

/* ---- The order of the bars. ---- */

static bool is_less(const double *one, const double *other, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (one[i] != other[i]) return one[i] < other[i];
    return false;
}

/* By their ends in whole points. Copies of one bar are neighbours. */
static bool is_before_by_ends(const void *first, const void *second) {
    const pc_mark *a = *(pc_mark *const *)first, *b = *(pc_mark *const *)second;
    double one[] = {rint(a->left), rint(a->right), a->top, a->left, a->right, a->bottom, a->is_stroke};
    double other[] = {rint(b->left), rint(b->right), b->top, b->left, b->right, b->bottom, b->is_stroke};
    return is_less(one, other, PC_COUNT(one));
}

static bool is_read_before(const void *first, const void *second) {
    const pc_mark *a = *(pc_mark *const *)first, *b = *(pc_mark *const *)second;
    double one[] = {rint(a->right - a->left), -a->top, a->left}, other[] = {rint(b->right - b->left), -b->top, b->left};
    return is_less(one, other, PC_COUNT(one));
}

static bool is_copy(pc_marks by_ends, size_t index) {
    return index && !is_before_by_ends(&by_ends.items[index - 1], &by_ends.items[index]);
}

static bool have_same_ends(const pc_mark *one, const pc_mark *other) {
    return rint(one->left) == rint(other->left) && rint(one->right) == rint(other->right);
}

/* The bars to read, narrowest first, as those are the inner. The rules of a table or a page are left out: they are
 * long, and there are several of one length. */
static pc_marks bars_in_order(pc_math *m, pc_marks by_ends) {
    pc_marks distinct = {0}, ordered = {0};
    for (size_t i = 0; i < by_ends.count; i++)
        if (!is_copy(by_ends, i)) PC_PUSH(m, distinct, by_ends.items[i]);
    for (size_t i = 0; i < distinct.count; i++) {
        pc_mark *bar = distinct.items[i];
        bool recurs = (i && have_same_ends(bar, distinct.items[i - 1])) ||
                      (i + 1 < distinct.count && have_same_ends(bar, distinct.items[i + 1]));
        if (bar->right - bar->left < m->t.LONG_BAR || !recurs) PC_PUSH(m, ordered, bar);
    }
    PC_SORT(m, ordered, is_read_before);
    ordered.count = PC_MIN(ordered.count, (size_t)MOST_BARS);
    return ordered;
}

static void make_bands(reader *r, pc_marks ordered) {
    pc_marks from_top = {0};
    PC_EACH(pc_mark, bar, ordered) PC_PUSH(r->m, from_top, bar);
    PC_SORT(r->m, from_top, pc_starts_higher);
    PC_EACH(pc_mark, bar, from_top) {
        for (int step = -1; step <= 1; step++) {
            double number = band_at(bar->top) + step;
            if (!r->bands.count || number > PC_LAST(r->bands).number) PC_PUSH(r->m, r->bands, (band){.number = number});
        }
    }
    while (ordered.count) {
        pc_mark *bar = PC_POP(ordered);
        band *home = find_band(r, band_at(bar->top));
        if (home) PC_PUSH(r->m, home->waiting, bar);
    }
}

pc_row pc_with_bars(pc_math *m, pc_row nodes) {
    pc_marks by_ends = {0};
    PC_EACH(pc_mark, bar, m->bars) PC_PUSH(m, by_ends, bar);
    PC_SORT(m, by_ends, is_before_by_ends);
    pc_marks ordered = bars_in_order(m, by_ends);
    if (!ordered.count) return nodes;
    reader r = {.m = m};
    link ends = {NULL, &ends, &ends, false};
    make_bands(&r, ordered);
    PC_EACH_NODE(node, nodes) insert(&r, ends.previous, node, &ends);
    PC_EACH(pc_mark, bar, ordered) {
        r.bar = bar;
        bar->is_used = read_bar(&r);
    }
    for (size_t i = 0; i < by_ends.count; i++)
        if (is_copy(by_ends, i)) by_ends.items[i]->is_used = by_ends.items[i - 1]->is_used;
    nodes.count = 0;
    for (link *one = ends.next; one->node; one = one->next) PC_PUSH(m, nodes, one->node);
    return nodes;
}
