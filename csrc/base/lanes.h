/* Work on 16 bytes at once, all of which must be there to be read, with SSE2 or NEON. The scans have a twin in plain C.
 * The operations on four lanes exist only with PC_HAS_LANES, and a loop that uses them has a plain one after it. */
#ifndef PC_BASE_LANES_H
#define PC_BASE_LANES_H

#include <stddef.h>

#include "base/ascii.h"

enum { PC_LANES = 16 };

#if defined(PC_SSE2)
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
    return pc_lowest_bit((unsigned)bits | 1u << PC_LANES);
}

/* SSE2 compares only signed bytes, so the range is moved to start at the least of those. */
PC_INLINE __m128i pc_lanes_within(__m128i bytes, int first, int last) {
    __m128i moved = _mm_add_epi8(bytes, _mm_set1_epi8((char)(128 - first)));
    return _mm_cmplt_epi8(moved, _mm_set1_epi8((char)(last - first - 127)));
}

#elif defined(PC_NEON) /* the same operations */
#define PC_HAS_LANES 1

typedef uint32x4_t pc_four;

// clang-format off
PC_INLINE float32x4_t pc_as_floats(pc_four a) { return vreinterpretq_f32_u32(a); }
PC_INLINE pc_four pc_four_load(const void *at) { return vreinterpretq_u32_u8(vld1q_u8(at)); }
PC_INLINE void pc_four_store(void *at, pc_four a) { vst1q_u8(at, vreinterpretq_u8_u32(a)); }
PC_INLINE pc_four pc_four_floats(float value) { return vreinterpretq_u32_f32(vdupq_n_f32(value)); }
PC_INLINE pc_four pc_four_integers(int32_t value) { return vdupq_n_u32((uint32_t)value); }
PC_INLINE float pc_four_first(pc_four a) { return vgetq_lane_f32(pc_as_floats(a), 0); }
PC_INLINE pc_four pc_four_last(pc_four a) { return vdupq_laneq_u32(a, 3); }
PC_INLINE pc_four pc_four_above(pc_four a, pc_four b) { return vcgtq_f32(pc_as_floats(a), pc_as_floats(b)); }
PC_INLINE pc_four pc_four_at_least(pc_four a, pc_four b) { return vcgeq_f32(pc_as_floats(a), pc_as_floats(b)); }
PC_INLINE pc_four pc_four_and(pc_four a, pc_four b) { return vandq_u32(a, b); }
PC_INLINE pc_four pc_four_unless(pc_four mask, pc_four a) { return vbicq_u32(a, mask); }
PC_INLINE pc_four pc_four_or(pc_four a, pc_four b) { return vorrq_u32(a, b); }
PC_INLINE pc_four pc_four_choose(pc_four mask, pc_four set, pc_four clear) { return vbslq_u32(mask, set, clear); }
PC_INLINE pc_four pc_four_shift(pc_four before, pc_four a) { return vextq_u32(vdupq_laneq_u32(before, 0), a, 3); }
// clang-format on

PC_INLINE pc_four pc_four_minus(pc_four a, pc_four b) {
    return vreinterpretq_u32_f32(vsubq_f32(pc_as_floats(a), pc_as_floats(b)));
}

PC_INLINE unsigned pc_four_bits(pc_four mask) {
    static const int32_t PLACES[] = {0, 1, 2, 3};
    return vaddvq_u32(vshlq_u32(vshrq_n_u32(mask, 31), vld1q_s32(PLACES)));
}

PC_INLINE pc_four pc_four_within(pc_four a, int32_t first, int32_t last) {
    return vcleq_u32(vsubq_u32(a, pc_four_integers(first)), pc_four_integers(last - first));
}

PC_INLINE void pc_four_columns(const pc_four rows[4], pc_four *first, pc_four *second, pc_four *third) {
    pc_four even = vzip1q_u32(rows[0], rows[2]), odd = vzip1q_u32(rows[1], rows[3]);
    *first = vzip1q_u32(even, odd), *second = vzip2q_u32(even, odd);
    *third = vzip1q_u32(vzip2q_u32(rows[0], rows[2]), vzip2q_u32(rows[1], rows[3]));
}

/* The first lane that is set, or PC_LANES. NEON cannot take one bit from each byte, but a narrowing shift takes four.
 */
PC_INLINE size_t pc_first_lane(uint8x16_t mask) {
    uint64_t bits = vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16(vreinterpretq_u16_u8(mask), 4)), 0);
    return bits ? pc_lowest_bit(bits) / 4 : PC_LANES;
}

PC_INLINE uint8x16_t pc_lanes_within(uint8x16_t bytes, uint8_t first, uint8_t last) {
    return vcleq_u8(vsubq_u8(bytes, vdupq_n_u8(first)), vdupq_n_u8((uint8_t)(last - first)));
}
#endif

/* How many bytes come before the first parenthesis or backslash; at most PC_LANES. */
PC_INLINE size_t pc_count_plain_bytes(const uint8_t *at) {
#if defined(PC_SSE2)
    __m128i bytes = _mm_loadu_si128((const __m128i *)at);
    __m128i parentheses = _mm_cmpeq_epi8(_mm_or_si128(bytes, _mm_set1_epi8(1)), _mm_set1_epi8(')'));
    return pc_first_lane(_mm_movemask_epi8(_mm_or_si128(parentheses, _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\\')))));
#elif defined(PC_NEON)
    uint8x16_t bytes = vld1q_u8(at);
    return pc_first_lane(vorrq_u8(pc_lanes_within(bytes, '(', ')'), vceqq_u8(bytes, vdupq_n_u8('\\'))));
#else
    size_t count = 0;
    while (count < PC_LANES && (at[count] | 1) != ')' && at[count] != '\\') count++;
    return count;
#endif
}

/* How many letters and digits come first; at most PC_LANES. */
PC_INLINE size_t pc_count_alphanumerics(const uint8_t *at) {
#if defined(PC_SSE2)
    __m128i bytes = _mm_loadu_si128((const __m128i *)at);
    __m128i letters = pc_lanes_within(_mm_or_si128(bytes, _mm_set1_epi8(0x20)), 'a', 'z');
    return pc_first_lane(~_mm_movemask_epi8(_mm_or_si128(letters, pc_lanes_within(bytes, '0', '9'))));
#elif defined(PC_NEON)
    uint8x16_t bytes = vld1q_u8(at), letters = pc_lanes_within(vorrq_u8(bytes, vdupq_n_u8(0x20)), 'a', 'z');
    return pc_first_lane(vmvnq_u8(vorrq_u8(letters, pc_lanes_within(bytes, '0', '9'))));
#else
    size_t count = 0;
    while (count < PC_LANES && (pc_is_letter(at[count]) || pc_is_digit(at[count]))) count++;
    return count;
#endif
}

#endif
