/* The system calls of base/platform.h. They are not inline, so that no other file sees the macros of <windows.h>. */
#define _GNU_SOURCE 1
#define _FILE_OFFSET_BITS 64
#define WIN32_LEAN_AND_MEAN

#include "base/platform.h"

#ifdef _WIN32

#include <io.h>
#include <windows.h>

const uint8_t *pc_find_text(const void *bytes, size_t size, const char *text) {
    size_t length = strlen(text);
    if (size < length) return NULL;
    const uint8_t *at = bytes, *end = at + (size - length + 1);
    for (; (at = memchr(at, text[0], (size_t)(end - at))) != NULL; at++)
        if (memcmp(at, text, length) == 0) return at;
    return NULL;
}

double pc_now(void) {
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}

int pc_get_file_status(int fd, pc_file_status *status) {
    HANDLE file = (HANDLE)_get_osfhandle(fd);
    FILE_BASIC_INFO times;
    LARGE_INTEGER size;
    if (!GetFileSizeEx(file, &size) || !GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times))
        return (int)GetLastError();
    *status = (pc_file_status){(uint64_t)size.QuadPart, (uint64_t)times.LastWriteTime.QuadPart,
                               (uint64_t)times.ChangeTime.QuadPart};
    return 0;
}

int pc_read_file_at(int fd, uint64_t offset, void *bytes, size_t *size) {
    OVERLAPPED place = {0};
    place.Offset = (DWORD)offset, place.OffsetHigh = (DWORD)(offset >> 32);
    DWORD count = 0;
    BOOL is_read = ReadFile((HANDLE)_get_osfhandle(fd), bytes, (DWORD)PC_MIN(*size, MAXLONG), &count, &place);
    *size = count;
    return is_read || GetLastError() == ERROR_HANDLE_EOF ? 0 : (int)GetLastError();
}

#else

#include <errno.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

const uint8_t *pc_find_text(const void *bytes, size_t size, const char *text) {
    return size ? memmem(bytes, size, text, strlen(text)) : NULL;
}

double pc_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static uint64_t nanoseconds(struct timespec time) {
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

int pc_get_file_status(int fd, pc_file_status *status) {
    struct stat found;
    if (fstat(fd, &found) != 0) return errno;
    *status = (pc_file_status){(uint64_t)found.st_size, nanoseconds(found.st_mtim), nanoseconds(found.st_ctim)};
    return 0;
}

int pc_read_file_at(int fd, uint64_t offset, void *bytes, size_t *size) {
    ssize_t count;
    while ((count = pread(fd, bytes, *size, (off_t)offset)) < 0)
        if (errno != EINTR) return errno;
    *size = (size_t)count;
    return 0;
}

#endif
