/* Evaluates gradient-boosted decision trees. `make model` fits them, and writes their tables. */
#ifndef PC_MODEL_TREES_H
#define PC_MODEL_TREES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/compiler.h"

enum { PC_MOST_FEATURES = 192, PC_TREE_DEPTH = 5, PC_TREE_LEAVES = 1 << PC_TREE_DEPTH, PC_STEPS_PER_LOGIT = 1024 };
enum { PC_SETTLED = 4 }; /* log-odds from which the later trees, which only refine, are not asked */

/* The features of one thing that is judged. Their names are noted only for training. */
typedef struct {
    float values[PC_MOST_FEATURES];
    const char **names;
    size_t count;
} pc_features;

PC_INLINE void pc_put(pc_features *features, const char *name, float value) {
    if (PC_UNLIKELY(features->names)) features->names[features->count] = name;
    features->values[features->count++] = value;
}

/* A complete binary tree, in heap order from 1. A value above the threshold goes right. */
typedef struct {
    uint8_t features[PC_TREE_LEAVES];
    float thresholds[PC_TREE_LEAVES];
    int16_t leaves[PC_TREE_LEAVES];
} pc_tree;

typedef struct {
    const pc_tree *trees;
    size_t count;
} pc_forest;

extern const pc_forest pc_join_forest, pc_heading_forest, pc_furniture_forest;

PC_INLINE size_t pc_descend(const pc_tree *tree, const float *values, size_t node) {
    return 2 * node + (values[tree->features[node]] > tree->thresholds[node]);
}

/* Adds a leaf to the sum, and tells whether that is then settled. */
PC_INLINE bool pc_add_leaf(int32_t *sum, const pc_tree *tree, size_t node) {
    *sum += tree->leaves[node - PC_TREE_LEAVES];
    return PC_UNLIKELY(*sum > PC_SETTLED * PC_STEPS_PER_LOGIT || *sum < -PC_SETTLED * PC_STEPS_PER_LOGIT);
}

/* Returns the log-odds. Leaves are whole numbers, so that the sum is the same on every machine. Four trees are walked
 * side by side, as each step in one waits for the step before. */
static inline float pc_score(const pc_forest *forest, const pc_features *features) {
    const float *values = features->values;
    const pc_tree *tree = forest->trees, *end = tree + forest->count;
    int32_t sum = 0;
    bool is_settled = false;
    for (; !is_settled && end - tree >= 4; tree += 4) {
        size_t a = 1, b = 1, c = 1, d = 1;
#pragma GCC unroll 8
        for (int depth = 0; depth < PC_TREE_DEPTH; depth++) {
            a = pc_descend(tree, values, a), b = pc_descend(tree + 1, values, b);
            c = pc_descend(tree + 2, values, c), d = pc_descend(tree + 3, values, d);
        }
        is_settled = pc_add_leaf(&sum, tree, a) || pc_add_leaf(&sum, tree + 1, b) || pc_add_leaf(&sum, tree + 2, c) ||
                     pc_add_leaf(&sum, tree + 3, d);
    }
    for (; !is_settled && tree < end; tree++) {
        size_t node = 1;
        while (node < PC_TREE_LEAVES) node = pc_descend(tree, values, node);
        is_settled = pc_add_leaf(&sum, tree, node);
    }
    return (float)sum / PC_STEPS_PER_LOGIT;
}

#endif
