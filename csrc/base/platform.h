/* All that depends on the compiler, the processor or the operating system. The rest of the C is ISO C11.
 *
 * Every compiler for Windows takes Microsoft's spellings, so a MinGW build runs the same code as one by MSVC. */
#ifndef PC_BASE_PLATFORM_H
#define PC_BASE_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define PC_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define PC_MIN(a, b) ((a) < (b) ? (a) : (b))
#define PC_MAX(a, b) ((a) > (b) ? (a) : (b))
#define PC_PI 3.14159265358979323846

/* ---- Hints to the compiler ---- */

#ifdef __GNUC__
#define PC_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define PC_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define PC_INLINE static inline __attribute__((always_inline))
#define PC_NOINLINE __attribute__((noinline))
#define PC_PRINTF(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))
#else
#define PC_LIKELY(condition) (!!(condition))
#define PC_UNLIKELY(condition) (!!(condition))
#define PC_INLINE static __forceinline
#define PC_NOINLINE __declspec(noinline)
#define PC_PRINTF(format_at, arguments_at)
#endif

/* ---- The vector instructions of base/lanes.h. -DPC_NO_LANES builds the plain loops instead. ---- */

#if defined(PC_NO_LANES)
#elif defined(__SSE2__) || defined(_M_X64)
#define PC_SSE2 1
#include <emmintrin.h>
#elif defined(__AARCH64EL__) || defined(_M_ARM64)
#define PC_NEON 1
#include <arm_neon.h>
#endif

/* ---- Bits. `bits` must not be 0 in the two searches. ---- */

#ifdef _WIN32
#include <intrin.h>
#endif

PC_INLINE unsigned pc_lowest_bit(uint64_t bits) {
#ifdef _WIN32
    unsigned long place;
    _BitScanForward64(&place, bits);
    return place;
#else
    return (unsigned)__builtin_ctzll(bits);
#endif
}

PC_INLINE unsigned pc_highest_bit(uint64_t bits) {
#ifdef _WIN32
    unsigned long place;
    _BitScanReverse64(&place, bits);
    return place;
#else
    return 63 - (unsigned)__builtin_clzll(bits);
#endif
}

PC_INLINE unsigned pc_count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);
    return (unsigned)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u >> 56);
}

PC_INLINE uint64_t pc_load_little_endian(const uint8_t *at) {
    uint64_t word;
    memcpy(&word, at, sizeof word);
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

/* ---- Bytes ---- */

/* Copies like memcpy, and returns the end of the copy. */
PC_INLINE void *pc_copy_bytes(void *to, const void *from, size_t size) {
    return (char *)memcpy(to, from, size) + size;
}

/* Where `text`, which is short and not empty, first stands in the bytes; or null. */
const uint8_t *pc_find_text(const void *bytes, size_t size, const char *text);

/* ---- A flag that one thread raises while another looks at it. It orders no other memory. ---- */

#ifdef _WIN32
typedef volatile long pc_flag; /* MSVC has <stdatomic.h> only as an experiment */
#else
#include <stdatomic.h>
typedef atomic_long pc_flag;
#endif

PC_INLINE void pc_set_flag(pc_flag *flag, bool is_raised) {
#ifdef _WIN32
    _InterlockedExchange(flag, is_raised);
#else
    atomic_store(flag, is_raised);
#endif
}

PC_INLINE bool pc_is_raised(const pc_flag *flag) {
#ifdef _WIN32
    return *flag;
#else
    return atomic_load_explicit(flag, memory_order_relaxed);
#endif
}

/* ---- The clock and files ---- */

/* Seconds on the monotonic clock. */
double pc_now(void);

/* The times are in the system's own unit, and are only good for comparing. */
typedef struct {
    uint64_t size;
    uint64_t written; /* when the content last changed; programs can set this */
    uint64_t changed; /* when the content, name, owner or mode last changed */
} pc_file_status;

/* Each of these returns 0, or else the system's code for the error. */
int pc_get_file_status(int fd, pc_file_status *status);
/* Reads up to `*size` bytes, and sets it to their number, which is 0 at the end of the file. The descriptor's own
 * position plays no part, so threads and forked processes can share it. */
int pc_read_file_at(int fd, uint64_t offset, void *bytes, size_t *size);

/* ---- The hooks that show arenas to AddressSanitizer ---- */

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
