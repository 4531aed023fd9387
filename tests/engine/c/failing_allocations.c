/* Reads a file again and again, and fails the engine's first allocation, then its second, and so on. Each time the call
 * must say so, nothing may leak, and asking again must give the right result. Link with --wrap for the four below. */
#include <assert.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>

#include "reading.h"

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);

static long blocks_held;
static long until_failure; /* counts down to the allocation that fails */

void *__wrap_malloc(size_t size) {
    blocks_held++;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    blocks_held++;
    return __real_calloc(count, size);
}

/* The budget takes all its memory from this one. */
void *__wrap_realloc(void *block, size_t size) {
    if (--until_failure == 0) return NULL;
    blocks_held += !block;
    return __real_realloc(block, size);
}

void __wrap_free(void *block) {
    blocks_held -= block != NULL;
    __real_free(block);
}

/* Returns the digest of a reading in which nothing failed. Afterwards until_failure is positive if none did at all. */
static uint64_t read_with_failure(int fd, long failing) {
    static const pc_limits LIMITS = {1 << 30, 1 << 28, 64, 1 << 20, 1 << 20};
    pc_input input = {.fd = fd};
    until_failure = failing;
    reading r = {.doc = pc_document_new(&LIMITS, &READING_CALLBACKS, (uintptr_t)&r), .seconds = -1};
    bool opened = reading_succeeded(&r, pc_document_open(r.doc, r.seconds, &input));
    if (opened) read_document(&r, pc_document_report(r.doc)->info.page_count);
    bool failed = until_failure <= 0;
    assert(r.status == (failed ? PC_ERROR_NO_MEMORY : PC_OK));
    if (failed) {
        r = (reading){.doc = r.doc, .seconds = -1};
        opened = opened || pc_document_open(r.doc, r.seconds, &input) == PC_OK;
        if (opened) read_document(&r, pc_document_report(r.doc)->info.page_count);
    }
    assert(opened && r.status == PC_OK);
    pc_document_free(r.doc);
    assert(blocks_held == 0);
    return r.digest;
}

int main(int count, char **arguments) {
    assert(count == 2);
    int fd = open(arguments[1], O_RDONLY);
    uint64_t expected = read_with_failure(fd, INT32_MAX);
    long allocations = INT32_MAX - until_failure;
    for (long failing = 1; failing <= allocations; failing++) {
        if (read_with_failure(fd, failing) == expected) continue;
        fprintf(stderr, "the result differs after allocation %ld failed\n", failing);
        return 1;
    }
    printf("%ld\n", allocations);
    return 0;
}
