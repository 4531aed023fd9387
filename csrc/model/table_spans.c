/* Divides a strip's lines into tables, so that as little as possible goes against their scores. */
#include <math.h>
#include <string.h>

#include "model/tables.h"

enum { OUTSIDE, HEADER, BODY, STATES, STARTS = 4 /* in a step: the line is the first of a table */ };

/* What it costs to answer `yes` to a question with these log-odds. */
static float cost(float odds, bool yes) {
    return PC_MAX(yes ? -odds : odds, 0);
}

size_t pc_find_table_spans(const pc_line_scores *scores, size_t count, float toll, pc_table_span *spans,
                           uint8_t *steps) {
    float costs[STATES] = {0, INFINITY, INFINITY};
    for (size_t i = 0; i < count; i++) {
        const pc_line_scores *s = &scores[i];
        float parts = i ? cost(s->joined, false) : 0, joins = cost(s->joined, true), next[STATES];
        for (int state = OUTSIDE; state < STATES; state++) {
            float least = INFINITY;
            uint8_t step = OUTSIDE | (state == OUTSIDE ? 0 : STARTS);
            for (int from = OUTSIDE; from < STATES; from++) {
                float anew =
                    costs[from] + (from == OUTSIDE && state == OUTSIDE ? 0 : parts) + (state == OUTSIDE ? 0 : toll);
                if (from != HEADER && anew < least)
                    least = anew, step = (uint8_t)(from | (state == OUTSIDE ? 0 : STARTS));
                if (from != OUTSIDE && from <= state && costs[from] + joins < least)
                    least = costs[from] + joins, step = (uint8_t)from;
            }
            next[state] =
                least + cost(s->inside, state != OUTSIDE) + (state == OUTSIDE ? 0 : cost(s->header, state == HEADER));
            steps[i * STATES + (size_t)state] = step;
        }
        memcpy(costs, next, sizeof costs);
    }
    size_t found = 0;
    pc_table_span span = {0};
    int state = costs[BODY] < costs[OUTSIDE] ? BODY : OUTSIDE;
    for (size_t i = count; i--;) {
        uint8_t step = steps[i * STATES + (size_t)state];
        if (state != OUTSIDE) {
            if (!span.end) span.end = (uint32_t)i + 1;
            if (state == BODY) span.header_end = (uint32_t)i;
            span.score += scores[i].inside;
        }
        if (step & STARTS) {
            spans[found++] =
                (pc_table_span){(uint32_t)i, span.header_end, span.end, span.score / (float)(span.end - i)};
            span = (pc_table_span){0};
        }
        state = step & ~STARTS;
    }
    for (size_t i = 0; i < found / 2; i++)
        span = spans[i], spans[i] = spans[found - 1 - i], spans[found - 1 - i] = span;
    return found;
}
