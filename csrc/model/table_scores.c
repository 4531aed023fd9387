/* Scores the lines of a strip. Several lines go through each tree together: its steps for one line wait for each other,
 * and those for different lines do not. */
#include "model/tables.h"

static const float NEVER = -20; /* the log-odds of a line that is not scored */
enum { BATCH = 24, ABREAST = 4 };

/* The lines that a forest has yet to settle. Beyond `count`, there are valid ones to fill the last step. */
typedef struct {
    const float *values[BATCH + ABREAST];
    int32_t sums[BATCH + ABREAST];
    float *scores[BATCH + ABREAST];
    size_t count;
} queue;

static void enqueue(queue *q, const pc_features *features, float *score) {
    q->values[q->count] = features->values, q->sums[q->count] = 0, q->scores[q->count++] = score;
}

PC_INLINE size_t descend(const pc_tree *tree, const float *values, size_t node) {
    return 2 * node + (values[tree->features[node]] > tree->thresholds[node]);
}

PC_INLINE bool is_settled(int32_t sum) {
    return (uint32_t)(sum + PC_SETTLED * PC_STEPS_PER_LOGIT) > 2 * PC_SETTLED * PC_STEPS_PER_LOGIT;
}

PC_INLINE bool add_leaves(const pc_tree *tree, const float *const *values, int32_t *sums) {
    size_t a = 1, b = 1, c = 1, d = 1;
#pragma GCC unroll 8
    for (int depth = 0; depth < PC_TREE_DEPTH; depth++) {
        a = descend(tree, values[0], a), b = descend(tree, values[1], b);
        c = descend(tree, values[2], c), d = descend(tree, values[3], d);
    }
    sums[0] += tree->leaves[a - PC_TREE_LEAVES], sums[1] += tree->leaves[b - PC_TREE_LEAVES];
    sums[2] += tree->leaves[c - PC_TREE_LEAVES], sums[3] += tree->leaves[d - PC_TREE_LEAVES];
    return (int)is_settled(sums[0]) | is_settled(sums[1]) | is_settled(sums[2]) | is_settled(sums[3]);
}

/* Writes the scores so far, and takes out the lines that are settled. The last step is filled up with copies. */
static void retire(queue *q) {
    size_t kept = 0;
    for (size_t i = 0; i < q->count; i++) {
        int32_t sum = q->sums[i];
        *q->scores[i] = (float)sum / PC_STEPS_PER_LOGIT;
        q->values[kept] = q->values[i], q->sums[kept] = sum, q->scores[kept] = q->scores[i];
        kept += !is_settled(sum);
    }
    for (q->count = kept; kept % ABREAST; kept++) q->values[kept] = q->values[0], q->sums[kept] = q->sums[0];
}

/* Gives each line what pc_score would, and empties the queue. */
static void score_queue(const pc_forest *forest, queue *q) {
    retire(q);
    for (const pc_tree *tree = forest->trees; q->count && tree < forest->trees + forest->count; tree++) {
        bool has_settled = false;
        for (size_t i = 0; i < q->count; i += ABREAST) has_settled |= add_leaves(tree, q->values + i, q->sums + i);
        if (has_settled) retire(q);
    }
    retire(q);
    q->count = 0;
}

/* A line that is surely outside, like the one above it, is asked no more. */
static void score_batch(const pc_features *features, const size_t *lines, size_t count, float bonus,
                        pc_line_scores *scores) {
    queue inside, joined, header;
    inside.count = joined.count = header.count = 0;
    for (size_t i = 0; i < count; i++) enqueue(&inside, &features[i], &scores[lines[i]].inside);
    score_queue(&pc_table_inside_forest, &inside);
    for (size_t i = 0; i < count; i++) {
        pc_line_scores *own = &scores[lines[i]];
        own->inside += bonus, own->joined = own->header = 0;
        if (own->inside < -PC_SETTLED && (!lines[i] || own[-1].inside < -PC_SETTLED)) continue;
        enqueue(&joined, &features[i], &own->joined), enqueue(&header, &features[i], &own->header);
    }
    score_queue(&pc_table_joined_forest, &joined);
    score_queue(&pc_table_header_forest, &header);
}

void pc_score_strip(const pc_table_strip *strip, float bonus, pc_line_scores *scores) {
    pc_features features[BATCH];
    size_t lines[BATCH], count = 0;
    for (size_t i = 0; i < strip->count; i++) {
        scores[i] = (pc_line_scores){NEVER, -PC_SETTLED, 0};
        features[count].names = NULL;
        if ((bonus >= PC_SETTLED || !pc_is_running_text(strip, i)) && pc_table_features(strip, i, &features[count]))
            lines[count++] = i;
        if (count == BATCH || i + 1 == strip->count) score_batch(features, lines, count, bonus, scores), count = 0;
    }
    if (bonus < PC_SETTLED) pc_add_table_certainties(strip, scores);
}
