/* Hints to the compiler, and the hooks that show arenas to AddressSanitizer. */
#ifndef PC_BASE_COMPILER_H
#define PC_BASE_COMPILER_H

#include <stdint.h>
#include <string.h>

#define PC_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define PC_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define PC_INLINE static inline __attribute__((always_inline))
#define PC_NOINLINE __attribute__((noinline))
#define PC_PRINTF(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))

PC_INLINE uint64_t pc_load_little_endian(const uint8_t *at) {
    uint64_t word;
    memcpy(&word, at, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

#define PC_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define PC_MIN(a, b) ((a) < (b) ? (a) : (b))
#define PC_MAX(a, b) ((a) > (b) ? (a) : (b))

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define PC_ASAN 1
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) && !defined(PC_ASAN)
#define PC_ASAN 1
#endif

#ifdef PC_ASAN
#include <sanitizer/asan_interface.h>
#define PC_POISON(address, size) ASAN_POISON_MEMORY_REGION(address, size)
#define PC_UNPOISON(address, size) ASAN_UNPOISON_MEMORY_REGION(address, size)
#define PC_RED_ZONE 8
#else
#define PC_POISON(address, size) ((void)0)
#define PC_UNPOISON(address, size) ((void)0)
#define PC_RED_ZONE 0
#endif

#endif
