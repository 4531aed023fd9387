/* Evaluates gradient-boosted decision trees. `make model` fits them, and writes their tables. */
#ifndef PC_MODEL_TREES_H
#define PC_MODEL_TREES_H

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

/* Returns the log-odds. Leaves are whole numbers, so that the sum is the same on every machine. */
static inline float pc_score(const pc_forest *forest, const pc_features *features) {
    int32_t sum = 0;
    for (const pc_tree *tree = forest->trees; tree < forest->trees + forest->count; tree++) {
        size_t node = 1;
#pragma GCC unroll 8
        for (int depth = 0; depth < PC_TREE_DEPTH; depth++)
            node = 2 * node + (features->values[tree->features[node]] > tree->thresholds[node]);
        sum += tree->leaves[node - PC_TREE_LEAVES];
        if (PC_UNLIKELY(sum > PC_SETTLED * PC_STEPS_PER_LOGIT || sum < -PC_SETTLED * PC_STEPS_PER_LOGIT)) break;
    }
    return (float)sum / PC_STEPS_PER_LOGIT;
}

#endif
