/* RC4, as RFC 6229 tests it. */
#include "codec/crypto.h"

static void swap(uint8_t *permutation, uint8_t i, uint8_t j) {
    uint8_t held = permutation[i];
    permutation[i] = permutation[j];
    permutation[j] = held;
}

void pc_rc4_init(pc_rc4 *rc4, const uint8_t *key, size_t key_size) {
    for (int i = 0; i < 256; i++) rc4->permutation[i] = (uint8_t)i;
    uint8_t j = 0;
    for (size_t i = 0, k = 0; i < 256; i++, k = k + 1 == key_size ? 0 : k + 1) {
        j = (uint8_t)(j + rc4->permutation[i] + key[k]);
        swap(rc4->permutation, (uint8_t)i, j);
    }
    rc4->i = rc4->j = 0;
}

void pc_rc4_apply(pc_rc4 *rc4, uint8_t *data, size_t size) {
    uint8_t *permutation = rc4->permutation, i = rc4->i, j = rc4->j;
    for (size_t k = 0; k < size; k++) {
        uint8_t first = permutation[++i], second = permutation[j += first];
        permutation[i] = second, permutation[j] = first;
        data[k] ^= permutation[(uint8_t)(first + second)];
    }
    rc4->i = i;
    rc4->j = j;
}
