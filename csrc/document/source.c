#include "document/source.h"

enum {
    SMALL_FILE = 96 << 10,  /* is read whole: malloc serves this much without asking the kernel */
    WINDOW_SIZE = 16 << 10, /* copying this much costs about as much as the system call */
    LOOK_BEHIND = 1 << 10,  /* writers put a page's parts shortly before the page, as well as after it */
    LARGEST_IDLE_WINDOW = 1 << 20,
    SEARCH_STEP = 64 << 10,
    COMPARE_STEP = 4 << 10,
    SHORT_READ = 8 << 20, /* bytes read between two looks at the budget */
};

static bool fail_to_read(pc_budget *budget, int error) {
    return pc_fail(budget, PC_ERROR_IO, "the file cannot be read (system error %d)", error);
}

static bool fail_as_shortened(pc_budget *budget) {
    return pc_fail(budget, PC_ERROR_IO, "the file became shorter while it was open");
}

static bool fail_as_changed(pc_budget *budget) {
    return pc_fail(budget, PC_ERROR_IO, "the file was changed while it was open; open it again");
}

/* Reads all `size` bytes; or returns false, with the call stopped. */
static bool read_exactly(const pc_source *source, uint64_t offset, uint8_t *bytes, size_t size) {
    for (size_t done = 0, count; done < size; done += count) {
        count = PC_MIN(size - done, (size_t)SHORT_READ);
        int error = pc_read_file_at(source->fd, offset + done, bytes + done, &count);
        if (error) return fail_to_read(source->budget, error);
        if (count == 0) return fail_as_shortened(source->budget);
        if (!pc_tick(source->budget, count / 8)) return false;
    }
    return true;
}

/* False, with the call stopped, unless the file still has the bytes that the window holds. */
static bool check_window(const pc_source *source, const pc_window *window) {
    uint8_t now[COMPARE_STEP];
    for (size_t done = 0; done < window->bytes.count; done += sizeof now) {
        size_t step = PC_MIN(window->bytes.count - done, sizeof now);
        if (!read_exactly(source, window->offset + done, now, step)) return false;
        if (memcmp(now, window->bytes.items + done, step) != 0) return fail_as_changed(source->budget);
    }
    return true;
}

bool pc_source_check(pc_source *source) {
    if (source->fd < 0) return true;
    pc_file_status status;
    int error = pc_get_file_status(source->fd, &status);
    if (error) return fail_to_read(source->budget, error);
    if (status.size < source->size) return fail_as_shortened(source->budget);
    if (status.size > source->size || status.written != source->written) return fail_as_changed(source->budget);
    if (status.changed == source->changed) return true;
    /* A new name, owner or mode does no harm. A writer that put the old mtime back shows only in the bytes. */
    for (size_t i = 0; i < PC_COUNT(source->windows); i++)
        if (!check_window(source, &source->windows[i])) return false;
    source->changed = status.changed;
    return true;
}

static bool fill(pc_source *source, pc_window *window, uint64_t offset, uint64_t size) {
    pc_buffer *bytes = &window->bytes;
    bytes->count = 0;
    if (bytes->capacity < size) pc_vector_free(source->budget, bytes); /* growing would copy it */
    if (!pc_vector_reserve(source->budget, bytes, (size_t)PC_MIN(size, (uint64_t)SIZE_MAX))) return false;
    if (!read_exactly(source, offset, bytes->items, (size_t)size)) return false;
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
    pc_file_status status;
    int error = pc_get_file_status(input->fd, &status);
    if (error) return fail_to_read(budget, error);
    source->size = status.size;
    source->written = status.written;
    source->changed = status.changed;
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
        const uint8_t *found = pc_find_text(view.data, starts + length - 1, text);
        if (!pc_tick(source->budget, found ? (size_t)(found - view.data) + length : starts)) break;
        if (found) return from + (uint64_t)(found - view.data);
        from += starts;
    }
    return limit;
}
