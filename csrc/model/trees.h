/* Evaluates gradient-boosted decision trees. `make model` fits them, and writes their tables. */
#ifndef PC_MODEL_TREES_H
#define PC_MODEL_TREES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/platform.h"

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

PC_INLINE bool pc_is_settled(int32_t sum) {
    return sum > PC_SETTLED * PC_STEPS_PER_LOGIT || sum < -PC_SETTLED * PC_STEPS_PER_LOGIT;
}

enum { PC_TREES_AT_ONCE = 8 };

/* Walks several trees side by side, as each step in one waits for the step before. It writes the sum after each tree,
 * and tells whether any is settled. One test for all keeps the compiler from putting the walks in a row again. */
PC_INLINE bool pc_walk_trees(const pc_tree *trees, const float *values, int32_t sum, int32_t *sums) {
    size_t nodes[PC_TREES_AT_ONCE];
    bool is_settled = false;
#pragma GCC unroll 8
    for (int depth = 0; depth < PC_TREE_DEPTH; depth++)
#pragma GCC unroll 8
        for (int i = 0; i < PC_TREES_AT_ONCE; i++) nodes[i] = pc_descend(trees + i, values, depth ? nodes[i] : 1);
#pragma GCC unroll 8
    for (int i = 0; i < PC_TREES_AT_ONCE; i++) {
        sums[i] = sum += trees[i].leaves[nodes[i] - PC_TREE_LEAVES];
        is_settled |= pc_is_settled(sum);
    }
    return is_settled;
}

/* Returns the log-odds. Leaves are whole numbers, so that the sum is the same on every machine. */
static inline float pc_score(const pc_forest *forest, const pc_features *features) {
    const pc_tree *tree = forest->trees, *end = tree + forest->count;
    int32_t sum = 0;
    for (; end - tree >= PC_TREES_AT_ONCE; tree += PC_TREES_AT_ONCE) {
        int32_t sums[PC_TREES_AT_ONCE];
        if (PC_UNLIKELY(pc_walk_trees(tree, features->values, sum, sums))) {
            for (int i = 0; !pc_is_settled(sum); i++) sum = sums[i];
            break;
        }
        sum = sums[PC_TREES_AT_ONCE - 1];
    }
    for (; !pc_is_settled(sum) && tree < end; tree++) {
        size_t node = 1;
        while (node < PC_TREE_LEAVES) node = pc_descend(tree, features->values, node);
        sum += tree->leaves[node - PC_TREE_LEAVES];
    }
    return (float)sum / PC_STEPS_PER_LOGIT;
}

#endif
