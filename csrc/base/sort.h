/* Sorting of 64-bit keys, which callers pack as a value above an index. Quick on input that is nearly in order. */
#ifndef PC_BASE_SORT_H
#define PC_BASE_SORT_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* A key that sorts by `value`, and then by `index`, which its low 32 bits give back. */
static inline uint64_t pc_sort_key(float value, size_t index) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (uint64_t)(bits >> 31 ? ~bits : bits | 1u << 31) << 32 | (uint32_t)index;
}

/* Merge sort, with insertion sort for short ranges. `spare` is scratch with room for `count` keys. */
static inline void pc_sort_keys(uint64_t *keys, size_t count, uint64_t *spare) {
    enum { FEW = 12 };
    if (count <= FEW) {
        for (size_t i = 1, j; i < count; i++) {
            uint64_t key = keys[i];
            for (j = i; j && keys[j - 1] > key; j--) keys[j] = keys[j - 1];
            keys[j] = key;
        }
        return;
    }
    size_t half = count / 2;
    pc_sort_keys(keys, half, spare);
    pc_sort_keys(keys + half, count - half, spare);
    if (keys[half - 1] <= keys[half]) return;
    memcpy(spare, keys, half * sizeof *keys);
    size_t left = 0, right = half;
    while (left < half && right < count) { /* without a branch on the order, which would be guessed wrong */
        uint64_t first = spare[left], second = keys[right];
        keys[left + right - half] = second < first ? second : first;
        right += second < first;
        left += second >= first;
    }
    memcpy(keys + left + right - half, spare + left, (half - left) * sizeof *keys);
}

#endif
