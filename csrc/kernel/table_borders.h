/* The borders that rules make between a table's rows and columns. They are in double precision, as a user may give
 * them. */
#ifndef PC_KERNEL_TABLE_BORDERS_H
#define PC_KERNEL_TABLE_BORDERS_H

#include <stdbool.h>
#include <stddef.h>

#include "base/platform.h"

typedef struct {
    double position, start, end;
    size_t index; /* the caller's */
} pc_rule;

/* A line between two rows or two columns. */
typedef struct {
    double position;
    const double *ends; /* the start and the end of each stretch of it that is drawn, in order */
    size_t count;
} pc_border;

/* The number of sorted `places` that are no greater than `x`. */
PC_INLINE size_t pc_count_up_to(const double *places, size_t count, double x) {
    size_t low = 0;
    while (low < count) {
        size_t middle = (low + count) / 2;
        if (x < places[middle])
            count = middle;
        else
            low = middle + 1;
    }
    return low;
}

PC_INLINE bool pc_is_drawn_at(const pc_border *border, double place) {
    return pc_count_up_to(border->ends, border->count, place) % 2;
}

double pc_drawn_length(const pc_border *border);

/* When neighbouring rules make one border: within `snap`, or within `narrowest` with no text between them. */
typedef struct {
    double snap, narrowest;
    double *texts; /* the positions of the text; sorted when first needed */
    size_t text_count;
    bool is_sorted;
} pc_rule_merging;

void pc_sort_rules(pc_rule *rules, size_t count);
/* The end of the sorted rules that make one border with the one at `first`. */
size_t pc_end_of_border(const pc_rule *rules, size_t first, size_t count, pc_rule_merging *merging);
/* Writes the ends of the stretches that the rules cover, and returns how many. It sorts the rules by their starts. */
size_t pc_merge_rules(pc_rule *rules, size_t count, double *ends);
/* Whether a rule surely parts rows: it covers `long_share` of the table, or runs from one column's rule to another's.
 * `columns` includes the table's edges, and `spare` has room for as many. */
bool pc_parts_rows(const pc_border *rule, const pc_border *columns, size_t count, double snap, double long_share,
                   double *spare);

#endif
