#include "document/source.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SMALL_FILE = 96 << 10,  /* is read whole: malloc serves this much without asking the kernel */
    WINDOW_SIZE = 16 << 10, /* copying this much costs about as much as the system call */
    LOOK_BEHIND = 1 << 10,  /* writers put a page's parts shortly before the page, as well as after it */
    LARGEST_IDLE_WINDOW = 1 << 20,
    SEARCH_STEP = 64 << 10,
    COMPARE_STEP = 4 << 10,
    SHORT_READ = 8 << 20, /* bytes read between two looks at the budget */
};

static bool fail_to_read(pc_budget *budget) {
    return pc_fail(budget, PC_ERROR_IO, "the file cannot be read (system error %d)", errno);
}

static bool fail_as_shortened(pc_budget *budget) {
    return pc_fail(budget, PC_ERROR_IO, "the file became shorter while it was open");
}

static bool fail_as_changed(pc_budget *budget) {
    return pc_fail(budget, PC_ERROR_IO, "the file was changed while it was open; open it again");
}

static bool is_same_time(struct timespec one, struct timespec other) {
    return one.tv_sec == other.tv_sec && one.tv_nsec == other.tv_nsec;
}

/* False, with the call stopped, unless the file still has the bytes that the window holds. */
static bool check_window(const pc_source *source, const pc_window *window) {
    uint8_t now[COMPARE_STEP];
    for (size_t done = 0; done < window->bytes.count;) {
        size_t step = PC_MIN(window->bytes.count - done, sizeof now);
        ssize_t count = pread(source->fd, now, step, (off_t)(window->offset + done));
        if (count == 0) return fail_as_shortened(source->budget);
        if (count < 0 && errno != EINTR) return fail_to_read(source->budget);
        if (count > 0 && memcmp(now, window->bytes.items + done, (size_t)count) != 0)
            return fail_as_changed(source->budget);
        done += (size_t)PC_MAX(count, 0);
        if (!pc_tick(source->budget, step / 8)) return false;
    }
    return true;
}

bool pc_source_check(pc_source *source) {
    struct stat status;
    if (source->fd < 0) return true;
    if (fstat(source->fd, &status) != 0) return fail_to_read(source->budget);
    if ((uint64_t)status.st_size < source->size) return fail_as_shortened(source->budget);
    if ((uint64_t)status.st_size > source->size || !is_same_time(status.st_mtim, source->written))
        return fail_as_changed(source->budget);
    if (is_same_time(status.st_ctim, source->changed)) return true;
    /* A new name, owner or mode does no harm. A writer that put the old mtime back shows only in the bytes. */
    for (size_t i = 0; i < PC_COUNT(source->windows); i++)
        if (!check_window(source, &source->windows[i])) return false;
    source->changed = status.st_ctim;
    return true;
}

static bool fill(pc_source *source, pc_window *window, uint64_t offset, uint64_t size) {
    pc_buffer *bytes = &window->bytes;
    bytes->count = 0;
    if (bytes->capacity < size) pc_vector_free(source->budget, bytes); /* growing would copy it */
    if (!pc_vector_reserve(source->budget, bytes, (size_t)PC_MIN(size, (uint64_t)SIZE_MAX))) return false;
    for (size_t done = 0; done < size;) {
        size_t step = (size_t)PC_MIN(size - done, (uint64_t)SHORT_READ);
        ssize_t count = pread(source->fd, bytes->items + done, step, (off_t)(offset + done));
        if (count == 0) return fail_as_shortened(source->budget);
        if (count < 0 && errno != EINTR) return fail_to_read(source->budget);
        done += (size_t)PC_MAX(count, 0);
        if (!pc_tick(source->budget, step / 8)) return false;
    }
    if (!pc_source_check(source)) return false; /* after the read, so that no write can come between the two */
    window->offset = offset;
    bytes->count = (size_t)size;
    return true;
}

bool pc_source_open(pc_source *source, pc_budget *budget, const pc_input *input) {
    *source = (pc_source){.budget = budget, .fd = input->fd};
    if (input->fd < 0) {
        source->whole = input->data;
        source->size = input->size;
        return true;
    }
    struct stat status;
    if (fstat(input->fd, &status) != 0) return fail_to_read(budget);
    source->size = (uint64_t)status.st_size;
    source->written = status.st_mtim;
    source->changed = status.st_ctim;
    if (source->size > SMALL_FILE) return true;
    if (!fill(source, &source->windows[0], 0, source->size)) return false;
    source->whole = source->windows[0].bytes.items;
    return true;
}

void pc_source_close(pc_source *source) {
    for (size_t i = 0; i < PC_COUNT(source->windows); i++) pc_vector_free(source->budget, &source->windows[i].bytes);
}

void pc_source_trim(pc_source *source) {
    for (size_t i = 0; i < PC_COUNT(source->windows); i++)
        if (source->windows[i].bytes.capacity > LARGEST_IDLE_WINDOW)
            pc_vector_free(source->budget, &source->windows[i].bytes);
}

static pc_window *window_on(pc_source *source, uint64_t offset, uint64_t size) {
    pc_window *oldest = source->windows;
    for (pc_window *window = source->windows; window < source->windows + PC_COUNT(source->windows); window++) {
        if (offset >= window->offset && offset + size <= window->offset + window->bytes.count) return window;
        if (window->last_use < oldest->last_use) oldest = window;
    }
    uint64_t start = offset - PC_MIN(offset, (uint64_t)LOOK_BEHIND);
    uint64_t end = PC_MIN(PC_MAX(offset + size, start + WINDOW_SIZE), source->size);
    return fill(source, oldest, start, end - start) ? oldest : NULL;
}

pc_bytes pc_source_view(pc_source *source, uint64_t offset, uint64_t wanted) {
    pc_bytes nothing = {(const uint8_t *)"", 0};
    if (offset >= source->size) return nothing;
    if (source->whole) return (pc_bytes){source->whole + offset, (size_t)(source->size - offset)};
    pc_window *window = window_on(source, offset, PC_MIN(PC_MAX(wanted, 1), source->size - offset));
    if (!window) return nothing;
    window->last_use = ++source->clock;
    size_t skipped = (size_t)(offset - window->offset);
    return (pc_bytes){window->bytes.items + skipped, window->bytes.count - skipped};
}

uint64_t pc_source_find(pc_source *source, uint64_t from, uint64_t limit, const char *text) {
    size_t length = strlen(text);
    while (from < limit) {
        pc_bytes view = pc_source_view(source, from, length);
        if (view.size < length) break;
        size_t starts = (size_t)PC_MIN(PC_MIN(view.size - length + 1, (size_t)SEARCH_STEP), limit - from);
        const uint8_t *found = memmem(view.data, starts + length - 1, text, length);
        if (!pc_tick(source->budget, found ? (size_t)(found - view.data) + length : starts)) break;
        if (found) return from + (uint64_t)(found - view.data);
        from += starts;
    }
    return limit;
}
