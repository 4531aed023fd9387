/* Scores the lines of a strip. */
#include "model/tables.h"

static const float NEVER = -20; /* the log-odds of a line that is not scored */

bool pc_score_strip(const pc_table_strip *strip, float bonus, float toll, pc_line_scores *scores,
                    pc_features *features) {
    pc_features *next = features; /* those of each open line are kept */
    for (size_t i = 0; i < strip->count; i++) {
        pc_line_scores *own = &scores[i];
        *own = (pc_line_scores){NEVER, -PC_SETTLED, 0, false};
        next->names = NULL;
        if ((bonus < PC_SETTLED && pc_is_running_text(strip, i)) || !pc_table_features(strip, i, next)) continue;
        own->inside = pc_score(&pc_table_inside_forest, next) + bonus;
        own->joined = 0;
        own->is_open = own->inside >= -PC_SETTLED || (i && own[-1].inside >= -PC_SETTLED);
        next += own->is_open;
    }
    if (!pc_may_hold_table(strip, scores, toll)) return false;
    for (pc_line_scores *own = scores; own < scores + strip->count; own++) {
        if (!own->is_open) continue;
        own->joined = pc_score(&pc_table_joined_forest, features);
        own->header = pc_score(&pc_table_header_forest, features++);
    }
    if (bonus < PC_SETTLED) pc_add_table_certainties(strip, scores);
    return true;
}
