#include "kernel/table_borders.h"

#include <stdlib.h>

static int compare(double one, double other) {
    return (one > other) - (one < other);
}

static int by_value(const void *one, const void *other) {
    return compare(*(const double *)one, *(const double *)other);
}

static int by_start(const void *one, const void *other) {
    const pc_rule *a = one, *b = other;
    return a->start != b->start ? compare(a->start, b->start) : compare(a->end, b->end);
}

static int by_position(const void *one, const void *other) {
    const pc_rule *a = one, *b = other;
    return a->position != b->position ? compare(a->position, b->position) : by_start(a, b);
}

double pc_drawn_length(const pc_border *border) {
    double starts = 0, ends = 0;
    for (size_t i = 0; i + 1 < border->count; i += 2) starts += border->ends[i], ends += border->ends[i + 1];
    return ends - starts;
}

void pc_sort_rules(pc_rule *rules, size_t count) {
    qsort(rules, count, sizeof *rules, by_position);
}

static bool has_text_between(pc_rule_merging *m, double low, double high) {
    if (!m->is_sorted) qsort(m->texts, m->text_count, sizeof *m->texts, by_value);
    m->is_sorted = true;
    return pc_count_up_to(m->texts, m->text_count, low) < pc_count_up_to(m->texts, m->text_count, high);
}

size_t pc_end_of_border(const pc_rule *rules, size_t first, size_t count, pc_rule_merging *merging) {
    size_t end = first + 1;
    for (; end < count; end++) {
        double last = rules[end - 1].position, next = rules[end].position, gap = next - last;
        if (gap > merging->snap && (gap > merging->narrowest || has_text_between(merging, last, next))) break;
    }
    return end;
}

size_t pc_merge_rules(pc_rule *rules, size_t count, double *ends) {
    qsort(rules, count, sizeof *rules, by_start);
    size_t made = 0;
    for (const pc_rule *rule = rules; rule < rules + count; rule++) {
        if (made && rule->start <= ends[made - 1])
            ends[made - 1] = PC_MAX(rule->end, ends[made - 1]);
        else if (rule->end > rule->start)
            ends[made] = rule->start, ends[made + 1] = rule->end, made += 2;
    }
    return made;
}

bool pc_parts_rows(const pc_border *rule, const pc_border *columns, size_t count, double snap, double long_share,
                   double *spare) {
    double left = columns[0].position, right = columns[count - 1].position;
    const double *ends = rule->ends;
    if (rule->count == 2 && ends[0] < left + snap && ends[1] > right - snap) return true;
    size_t drawn = 0;
    for (size_t i = 1; i + 1 < count; i++)
        if (pc_is_drawn_at(&columns[i], rule->position)) spare[drawn++] = columns[i].position;
    if (!drawn) return pc_drawn_length(rule) >= long_share * (right - left);
    for (size_t i = 0; i + 1 < rule->count; i += 2) {
        bool meets = ends[i + 1] - ends[i] > 2 * snap;
        for (const double *x = ends + i; meets && x < ends + i + 2; x++)
            meets = *x < left + snap || *x > right - snap ||
                    pc_count_up_to(spare, drawn, *x - snap) < pc_count_up_to(spare, drawn, *x + snap);
        if (meets) return true;
    }
    return false;
}
