/* Scores the lines of a strip. */
#include "model/tables.h"

static const float NEVER = -20; /* the log-odds of a line that is not scored */

void pc_score_strip(const pc_table_strip *strip, float bonus, pc_line_scores *scores) {
    pc_features features;
    features.names = NULL;
    for (size_t i = 0; i < strip->count; i++) {
        pc_line_scores *own = &scores[i];
        *own = (pc_line_scores){NEVER, -PC_SETTLED, 0};
        if ((bonus < PC_SETTLED && pc_is_running_text(strip, i)) || !pc_table_features(strip, i, &features)) continue;
        own->inside = pc_score(&pc_table_inside_forest, &features) + bonus;
        if (own->inside < -PC_SETTLED && (!i || own[-1].inside < -PC_SETTLED)) {
            own->joined = 0; /* it is surely outside, like the line above it */
            continue;
        }
        own->joined = pc_score(&pc_table_joined_forest, &features);
        own->header = pc_score(&pc_table_header_forest, &features);
    }
    if (bonus < PC_SETTLED) pc_add_table_certainties(strip, scores);
}
