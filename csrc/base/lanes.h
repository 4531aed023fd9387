/* Work on 16 bytes at once, all of which must be there to be read. The scans have a twin in plain C. The operations on
 * four lanes exist only with PC_HAS_LANES, and a loop that uses them has a plain one after it. */
#ifndef PC_BASE_LANES_H
#define PC_BASE_LANES_H

#include <stddef.h>

#include "base/ascii.h"

enum { PC_LANES = 16 };

#ifdef __SSE2__
#include <emmintrin.h>
#define PC_HAS_LANES 1

/* Four floats or integers. A comparison gives a mask: each lane has all its bits set, or none. */
typedef __m128 pc_four;

// clang-format off
PC_INLINE pc_four pc_four_load(const void *at) { return _mm_loadu_ps(at); }
PC_INLINE void pc_four_store(void *at, pc_four a) { _mm_storeu_ps(at, a); }
PC_INLINE pc_four pc_four_floats(float value) { return _mm_set1_ps(value); }
PC_INLINE pc_four pc_four_integers(int32_t value) { return _mm_castsi128_ps(_mm_set1_epi32(value)); }
PC_INLINE float pc_four_first(pc_four a) { return _mm_cvtss_f32(a); }
PC_INLINE pc_four pc_four_last(pc_four a) { return _mm_shuffle_ps(a, a, 0xFF); } /* in every lane */
PC_INLINE pc_four pc_four_minus(pc_four a, pc_four b) { return _mm_sub_ps(a, b); }
PC_INLINE pc_four pc_four_above(pc_four a, pc_four b) { return _mm_cmpgt_ps(a, b); }
PC_INLINE pc_four pc_four_at_least(pc_four a, pc_four b) { return _mm_cmpge_ps(a, b); }
PC_INLINE pc_four pc_four_and(pc_four a, pc_four b) { return _mm_and_ps(a, b); }
PC_INLINE pc_four pc_four_unless(pc_four mask, pc_four a) { return _mm_andnot_ps(mask, a); }
PC_INLINE pc_four pc_four_or(pc_four a, pc_four b) { return _mm_or_ps(a, b); }
PC_INLINE unsigned pc_four_bits(pc_four mask) { return (unsigned)_mm_movemask_ps(mask); } /* the first lowest */
// clang-format on

PC_INLINE pc_four pc_four_choose(pc_four mask, pc_four set, pc_four clear) {
    return _mm_xor_ps(clear, _mm_and_ps(mask, _mm_xor_ps(set, clear)));
}

/* Moves each lane on by one, and puts in the first of `before`. */
PC_INLINE pc_four pc_four_shift(pc_four before, pc_four a) {
    return _mm_move_ss(_mm_shuffle_ps(a, a, 0x90), before);
}

/* The mask of the integers from `first` to `last`. */
PC_INLINE pc_four pc_four_within(pc_four a, int32_t first, int32_t last) {
    __m128i moved = _mm_add_epi32(_mm_castps_si128(a), _mm_set1_epi32(INT32_MAX - last));
    return _mm_castsi128_ps(_mm_cmpgt_epi32(moved, _mm_set1_epi32(INT32_MAX - last + first - 1)));
}

/* Turns four rows into their first three columns. */
PC_INLINE void pc_four_columns(const pc_four rows[4], pc_four *first, pc_four *second, pc_four *third) {
    pc_four upper = _mm_unpacklo_ps(rows[0], rows[1]), lower = _mm_unpacklo_ps(rows[2], rows[3]);
    *first = _mm_movelh_ps(upper, lower), *second = _mm_movehl_ps(lower, upper);
    *third = _mm_movelh_ps(_mm_unpackhi_ps(rows[0], rows[1]), _mm_unpackhi_ps(rows[2], rows[3]));
}

/* The first lane whose bit is set, or PC_LANES. */
PC_INLINE size_t pc_first_lane(int bits) {
    return (size_t)(unsigned)__builtin_ctz((unsigned)bits | 1u << PC_LANES);
}

/* SSE2 compares only signed bytes, so the range is moved to start at the least of those. */
PC_INLINE __m128i pc_lanes_within(__m128i bytes, int first, int last) {
    __m128i moved = _mm_add_epi8(bytes, _mm_set1_epi8((char)(128 - first)));
    return _mm_cmplt_epi8(moved, _mm_set1_epi8((char)(last - first - 127)));
}
#endif

/* How many bytes come before the first parenthesis or backslash; at most PC_LANES. */
PC_INLINE size_t pc_count_plain_bytes(const uint8_t *at) {
#ifdef __SSE2__
    __m128i bytes = _mm_loadu_si128((const __m128i *)at);
    __m128i parentheses = _mm_cmpeq_epi8(_mm_or_si128(bytes, _mm_set1_epi8(1)), _mm_set1_epi8(')'));
    return pc_first_lane(_mm_movemask_epi8(_mm_or_si128(parentheses, _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\\')))));
#else
    size_t count = 0;
    while (count < PC_LANES && (at[count] | 1) != ')' && at[count] != '\\') count++;
    return count;
#endif
}

/* How many letters and digits come first; at most PC_LANES. */
PC_INLINE size_t pc_count_alphanumerics(const uint8_t *at) {
#ifdef __SSE2__
    __m128i bytes = _mm_loadu_si128((const __m128i *)at);
    __m128i letters = pc_lanes_within(_mm_or_si128(bytes, _mm_set1_epi8(0x20)), 'a', 'z');
    return pc_first_lane(~_mm_movemask_epi8(_mm_or_si128(letters, pc_lanes_within(bytes, '0', '9'))));
#else
    size_t count = 0;
    while (count < PC_LANES && (pc_is_letter(at[count]) || pc_is_digit(at[count]))) count++;
    return count;
#endif
}

#endif
