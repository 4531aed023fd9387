/* MD5 (RFC 1321), and SHA-256, SHA-384 and SHA-512 (FIPS 180-4). */
#include <stdbool.h>
#include <string.h>

#include "base/platform.h"
#include "codec/crypto.h"

/* 2^32 times |sin(i + 1)|. */
static const uint32_t SINES[64] = {
    0xD76AA478, 0xE8C7B756, 0x242070DB, 0xC1BDCEEE, 0xF57C0FAF, 0x4787C62A, 0xA8304613, 0xFD469501,
    0x698098D8, 0x8B44F7AF, 0xFFFF5BB1, 0x895CD7BE, 0x6B901122, 0xFD987193, 0xA679438E, 0x49B40821,
    0xF61E2562, 0xC040B340, 0x265E5A51, 0xE9B6C7AA, 0xD62F105D, 0x02441453, 0xD8A1E681, 0xE7D3FBC8,
    0x21E1CDE6, 0xC33707D6, 0xF4D50D87, 0x455A14ED, 0xA9E3E905, 0xFCEFA3F8, 0x676F02D9, 0x8D2A4C8A,
    0xFFFA3942, 0x8771F681, 0x6D9D6122, 0xFDE5380C, 0xA4BEEA44, 0x4BDECFA9, 0xF6BB4B60, 0xBEBFBC70,
    0x289B7EC6, 0xEAA127FA, 0xD4EF3085, 0x04881D05, 0xD9D4D039, 0xE6DB99E5, 0x1FA27CF8, 0xC4AC5665,
    0xF4292244, 0x432AFF97, 0xAB9423A7, 0xFC93A039, 0x655B59C3, 0x8F0CCC92, 0xFFEFF47D, 0x85845DD1,
    0x6FA87E4F, 0xFE2CE6E0, 0xA3014314, 0x4E0811A1, 0xF7537E82, 0xBD3AF235, 0x2AD7D2BB, 0xEB86D391,
};

/* The fractions of the cube roots of the first primes. SHA-256 takes the upper half of each. */
static const uint64_t CUBE_ROOTS[80] = {
    0x428A2F98D728AE22, 0x7137449123EF65CD, 0xB5C0FBCFEC4D3B2F, 0xE9B5DBA58189DBBC, 0x3956C25BF348B538,
    0x59F111F1B605D019, 0x923F82A4AF194F9B, 0xAB1C5ED5DA6D8118, 0xD807AA98A3030242, 0x12835B0145706FBE,
    0x243185BE4EE4B28C, 0x550C7DC3D5FFB4E2, 0x72BE5D74F27B896F, 0x80DEB1FE3B1696B1, 0x9BDC06A725C71235,
    0xC19BF174CF692694, 0xE49B69C19EF14AD2, 0xEFBE4786384F25E3, 0x0FC19DC68B8CD5B5, 0x240CA1CC77AC9C65,
    0x2DE92C6F592B0275, 0x4A7484AA6EA6E483, 0x5CB0A9DCBD41FBD4, 0x76F988DA831153B5, 0x983E5152EE66DFAB,
    0xA831C66D2DB43210, 0xB00327C898FB213F, 0xBF597FC7BEEF0EE4, 0xC6E00BF33DA88FC2, 0xD5A79147930AA725,
    0x06CA6351E003826F, 0x142929670A0E6E70, 0x27B70A8546D22FFC, 0x2E1B21385C26C926, 0x4D2C6DFC5AC42AED,
    0x53380D139D95B3DF, 0x650A73548BAF63DE, 0x766A0ABB3C77B2A8, 0x81C2C92E47EDAEE6, 0x92722C851482353B,
    0xA2BFE8A14CF10364, 0xA81A664BBC423001, 0xC24B8B70D0F89791, 0xC76C51A30654BE30, 0xD192E819D6EF5218,
    0xD69906245565A910, 0xF40E35855771202A, 0x106AA07032BBD1B8, 0x19A4C116B8D2D0C8, 0x1E376C085141AB53,
    0x2748774CDF8EEB99, 0x34B0BCB5E19B48A8, 0x391C0CB3C5C95A63, 0x4ED8AA4AE3418ACB, 0x5B9CCA4F7763E373,
    0x682E6FF3D6B2B8A3, 0x748F82EE5DEFB2FC, 0x78A5636F43172F60, 0x84C87814A1F0AB72, 0x8CC702081A6439EC,
    0x90BEFFFA23631E28, 0xA4506CEBDE82BDE9, 0xBEF9A3F7B2C67915, 0xC67178F2E372532B, 0xCA273ECEEA26619C,
    0xD186B8C721C0C207, 0xEADA7DD6CDE0EB1E, 0xF57D4F7FEE6ED178, 0x06F067AA72176FBA, 0x0A637DC5A2C898A6,
    0x113F9804BEF90DAE, 0x1B710B35131C471B, 0x28DB77F523047D84, 0x32CAAB7B40C72493, 0x3C9EBE0A15C9BEBC,
    0x431D67C49C100D4C, 0x4CC5D4BECB3E42B6, 0x597F299CFC657E2A, 0x5FCB6FAB3AD6FAEC, 0x6C44198C4A475817,
};

/* Likewise of their square roots: eight start SHA-256 and SHA-512, and the next eight SHA-384. */
static const uint64_t SQUARE_ROOTS[16] = {
    0x6A09E667F3BCC908, 0xBB67AE8584CAA73B, 0x3C6EF372FE94F82B, 0xA54FF53A5F1D36F1,
    0x510E527FADE682D1, 0x9B05688C2B3E6C1F, 0x1F83D9ABFB41BD6B, 0x5BE0CD19137E2179,
    0xCBBB9D5DC1059ED8, 0x629A292A367CD507, 0x9159015A3070DD17, 0x152FECD8F70E5939,
    0x67332667FFC00B31, 0x8EB44A8768581511, 0xDB0C2E0D64F98FA7, 0x47B5481DBEFA4FA4,
};

enum { SHORT_BLOCK = 64, LONG_BLOCK = 128 };

typedef void compressor(void *state, const uint8_t *block);

/* Feeds the message, and the padding that all four digests share: a one bit, zeros, and the length in bits. */
static void absorb(compressor *compress, void *state, size_t block_size, bool big_endian, const uint8_t *data,
                   size_t size) {
    uint64_t bits = (uint64_t)size * 8;
    for (; size >= block_size; data += block_size, size -= block_size) compress(state, data);
    uint8_t tail[2 * LONG_BLOCK] = {0};
    if (size) memcpy(tail, data, size);
    tail[size] = 0x80;
    size_t end = size + 1 + block_size / 8 > block_size ? 2 * block_size : block_size;
    for (size_t i = 0; i < 8; i++) tail[big_endian ? end - 1 - i : end - 8 + i] = (uint8_t)(bits >> 8 * i);
    for (size_t at = 0; at < end; at += block_size) compress(state, tail + at);
}

PC_INLINE uint32_t rotate_32(uint32_t word, unsigned right) {
    return word >> right | word << (32 - right);
}

PC_INLINE uint64_t rotate_64(uint64_t word, unsigned right) {
    return word >> right | word << (64 - right);
}

PC_INLINE uint32_t read_big_endian(const uint8_t *at) {
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

PC_INLINE uint32_t read_little_endian(const uint8_t *at) {
    return (uint32_t)at[3] << 24 | (uint32_t)at[2] << 16 | (uint32_t)at[1] << 8 | at[0];
}

static void compress_md5(void *words, const uint8_t *block) {
    static const uint8_t SHIFTS[4][4] = {{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
    uint32_t *state = words, a = state[0], b = state[1], c = state[2], d = state[3];
    for (unsigned i = 0; i < 64; i++) {
        unsigned mixed, word;
        switch (i / 16) {
        case 0: mixed = (b & c) | (~b & d), word = i; break;
        case 1: mixed = (d & b) | (~d & c), word = 5 * i + 1; break;
        case 2: mixed = b ^ c ^ d, word = 3 * i + 5; break;
        default: mixed = c ^ (b | ~d), word = 7 * i;
        }
        uint32_t sum = a + mixed + SINES[i] + read_little_endian(block + word % 16 * 4);
        a = d, d = c, c = b;
        b += rotate_32(sum, 32u - SHIFTS[i / 16][i % 4]);
    }
    state[0] += a, state[1] += b, state[2] += c, state[3] += d;
}

void pc_md5(const uint8_t *data, size_t size, uint8_t digest[PC_MD5_SIZE]) {
    uint32_t state[4] = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476};
    absorb(compress_md5, state, SHORT_BLOCK, false, data, size);
    for (size_t i = 0; i < PC_MD5_SIZE; i++) digest[i] = (uint8_t)(state[i / 4] >> 8 * (i % 4));
}

static void compress_sha256(void *words, const uint8_t *block) {
    uint32_t w[64], *s = words, a = s[0], b = s[1], c = s[2], d = s[3], e = s[4], f = s[5], g = s[6], h = s[7];
    for (size_t i = 0; i < 16; i++) w[i] = read_big_endian(block + 4 * i);
    for (size_t i = 16; i < 64; i++)
        w[i] = w[i - 16] + (rotate_32(w[i - 15], 7) ^ rotate_32(w[i - 15], 18) ^ w[i - 15] >> 3) + w[i - 7] +
               (rotate_32(w[i - 2], 17) ^ rotate_32(w[i - 2], 19) ^ w[i - 2] >> 10);
    for (size_t i = 0; i < 64; i++) {
        uint32_t first = h + (rotate_32(e, 6) ^ rotate_32(e, 11) ^ rotate_32(e, 25)) + ((e & f) ^ (~e & g)) +
                         (uint32_t)(CUBE_ROOTS[i] >> 32) + w[i];
        uint32_t second = (rotate_32(a, 2) ^ rotate_32(a, 13) ^ rotate_32(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
        h = g, g = f, f = e, e = d + first, d = c, c = b, b = a, a = first + second;
    }
    s[0] += a, s[1] += b, s[2] += c, s[3] += d, s[4] += e, s[5] += f, s[6] += g, s[7] += h;
}

void pc_sha256(const uint8_t *data, size_t size, uint8_t digest[PC_SHA256_SIZE]) {
    uint32_t state[8];
    for (size_t i = 0; i < 8; i++) state[i] = (uint32_t)(SQUARE_ROOTS[i] >> 32);
    absorb(compress_sha256, state, SHORT_BLOCK, true, data, size);
    for (size_t i = 0; i < PC_SHA256_SIZE; i++) digest[i] = (uint8_t)(state[i / 4] >> (24 - 8 * (i % 4)));
}

static void compress_sha512(void *words, const uint8_t *block) {
    uint64_t w[80], *s = words, a = s[0], b = s[1], c = s[2], d = s[3], e = s[4], f = s[5], g = s[6], h = s[7];
    for (size_t i = 0; i < 16; i++)
        w[i] = (uint64_t)read_big_endian(block + 8 * i) << 32 | read_big_endian(block + 8 * i + 4);
    for (size_t i = 16; i < 80; i++)
        w[i] = w[i - 16] + (rotate_64(w[i - 15], 1) ^ rotate_64(w[i - 15], 8) ^ w[i - 15] >> 7) + w[i - 7] +
               (rotate_64(w[i - 2], 19) ^ rotate_64(w[i - 2], 61) ^ w[i - 2] >> 6);
    for (size_t i = 0; i < 80; i++) {
        uint64_t first =
            h + (rotate_64(e, 14) ^ rotate_64(e, 18) ^ rotate_64(e, 41)) + ((e & f) ^ (~e & g)) + CUBE_ROOTS[i] + w[i];
        uint64_t second = (rotate_64(a, 28) ^ rotate_64(a, 34) ^ rotate_64(a, 39)) + ((a & b) ^ (a & c) ^ (b & c));
        h = g, g = f, f = e, e = d + first, d = c, c = b, b = a, a = first + second;
    }
    s[0] += a, s[1] += b, s[2] += c, s[3] += d, s[4] += e, s[5] += f, s[6] += g, s[7] += h;
}

static void long_sha(const uint64_t *start, const uint8_t *data, size_t size, uint8_t *digest, size_t digest_size) {
    uint64_t state[8];
    memcpy(state, start, sizeof state);
    absorb(compress_sha512, state, LONG_BLOCK, true, data, size);
    for (size_t i = 0; i < digest_size; i++) digest[i] = (uint8_t)(state[i / 8] >> (56 - 8 * (i % 8)));
}

void pc_sha384(const uint8_t *data, size_t size, uint8_t digest[PC_SHA384_SIZE]) {
    long_sha(SQUARE_ROOTS + 8, data, size, digest, PC_SHA384_SIZE);
}

void pc_sha512(const uint8_t *data, size_t size, uint8_t digest[PC_SHA512_SIZE]) {
    long_sha(SQUARE_ROOTS, data, size, digest, PC_SHA512_SIZE);
}
