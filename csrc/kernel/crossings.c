/* Groups the rules that touch, by a sweep line from left to right and union-find. It does not visit every crossing. */
#include "base/sort.h"
#include "kernel/tables.h"

enum { BITS = 64 };

/* A set of the numbers below `size`. `summary` has a bit for each word that is not zero. */
typedef struct {
    uint64_t *words, *summary;
    size_t size;
} set;

static set empty_set(size_t size, uint64_t **memory) {
    size_t words = size / BITS + 1, total = words + words / BITS + 1;
    set made = {memset(*memory, 0, total * sizeof **memory), *memory + words, size};
    *memory += total;
    return made;
}

static void add(set *s, size_t number) {
    if (number >= s->size) return;
    s->words[number / BITS] |= 1ull << number % BITS;
    s->summary[number / BITS / BITS] |= 1ull << number / BITS % BITS;
}

static void drop(set *s, size_t number) {
    if (!(s->words[number / BITS] &= ~(1ull << number % BITS)))
        s->summary[number / BITS / BITS] &= ~(1ull << number / BITS % BITS);
}

/* The first member from `from` on, or `size`. */
static size_t next_member(const set *s, size_t from) {
    if (from >= s->size) return s->size;
    uint64_t rest = s->words[from / BITS] >> from % BITS;
    if (rest) return from + pc_lowest_bit(rest);
    for (size_t word = from / BITS + 1; word * BITS < s->size; word = (word / BITS + 1) * BITS) {
        if (!(rest = s->summary[word / BITS] >> word % BITS)) continue;
        word += pc_lowest_bit(rest);
        return word * BITS + pc_lowest_bit(s->words[word]);
    }
    return s->size;
}

static uint32_t root_of(uint32_t *groups, size_t rule) {
    while (groups[rule] != rule) rule = groups[rule] = groups[groups[rule]];
    return (uint32_t)rule;
}

static void connect(uint32_t *groups, size_t one, size_t other) {
    uint32_t a = root_of(groups, one), b = root_of(groups, other);
    groups[PC_MAX(a, b)] = PC_MIN(a, b);
}

static size_t first_from(const pc_edges *rules, float position) {
    size_t low = 0, high = rules->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (rules->items[middle].position < position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void pc_group_rules(const pc_edges rules[2], float reach, uint32_t *groups, uint64_t *keys) {
    const pc_edges *across = &rules[PC_HORIZONTAL], *down = &rules[PC_VERTICAL];
    size_t count = across->count + down->count, events = count + across->count;
    /* The horizontal rules under the sweep, and those of them not known to be connected to the one above. */
    set open = empty_set(across->count, &keys), apart = empty_set(across->count, &keys);
    for (size_t i = 0; i < count; i++) groups[i] = (uint32_t)i;
    for (size_t i = 0; i < across->count; i++) {
        keys[i] = pc_sort_key(across->items[i].start - reach, i);
        keys[count + i] = pc_sort_key(across->items[i].end + reach, count + i);
    }
    for (size_t i = across->count; i < count; i++) keys[i] = pc_sort_key(down->items[i - across->count].position, i);
    pc_sort_keys(keys, events, keys + events);
    for (size_t i = 0; i < events; i++) {
        size_t event = (uint32_t)keys[i];
        if (event < across->count) {
            add(&open, event), add(&apart, event);
            add(&apart, next_member(&open, event + 1));
        } else if (event >= count) {
            drop(&open, event - count), drop(&apart, event - count);
            add(&apart, next_member(&open, event - count));
        } else {
            const pc_edge *rule = &down->items[event - across->count];
            size_t met = next_member(&open, first_from(across, rule->start - reach));
            for (size_t first = met; met < across->count && across->items[met].position <= rule->end + reach;
                 met = next_member(&apart, met + 1)) {
                connect(groups, event, met);
                if (met != first) drop(&apart, met);
            }
        }
    }
    for (size_t i = 0; i < count; i++) groups[i] = root_of(groups, i);
}
