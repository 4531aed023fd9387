/* Scans of 16 bytes at once, in SSE2 where there is that and else in plain C. All 16 must be there to be read. */
#ifndef PC_BASE_LANES_H
#define PC_BASE_LANES_H

#include <stddef.h>

#include "base/ascii.h"

enum { PC_LANES = 16 };

#ifdef __SSE2__
#include <emmintrin.h>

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
