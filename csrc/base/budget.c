#include "base/budget.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WORK_BETWEEN_CHECKS = 1 << 16, /* well under a millisecond, and far more than reading the clock costs */
    WORK_PER_WARNING = 256,        /* even a repeat is formatted, and compared with the others */
    WORK_PER_DECODED_BYTE = 2,     /* one to decode it, and about one to run ordinary content */
    FREE_WORK = 16 << 20,          /* for fonts and the like, however low the limit on bytes */
    DEEPEST_RECURSION = 256,       /* whatever max_depth says: no recursive path needs 400 bytes of stack a level */
};
static const double SECONDS_BETWEEN_INTERRUPT_CHECKS = 0.05;

void pc_budget_init(pc_budget *budget, const pc_limits *limits, const pc_callbacks *callbacks, uintptr_t context) {
    budget->limits = *limits;
    budget->memory = 0;
    budget->callbacks = callbacks ? *callbacks : (pc_callbacks){0};
    budget->context = context;
    pc_set_flag(&budget->cancelled, false);
    pc_budget_begin(budget, -1);
}

void pc_budget_begin(pc_budget *budget, double seconds) {
    budget->status = PC_OK;
    budget->page_number = -1;
    budget->work_until_check = WORK_BETWEEN_CHECKS;
    budget->work_left = INT64_MAX;
    budget->decoded_bytes = 0;
    budget->deadline = seconds < 0 ? INFINITY : pc_now() + seconds;
    budget->next_interrupt_check = 0;
    budget->report.message[0] = '\0';
    budget->report.warning_count = 0;
    if (seconds == 0) pc_fail(budget, PC_LIMIT_TIME, "the time ran out");
}

bool pc_fail(pc_budget *budget, pc_status status, const char *format, ...) {
    if (pc_stopped(budget)) return false;
    budget->status = status;
    budget->work_until_check = 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(budget->report.message, sizeof budget->report.message, format, arguments);
    va_end(arguments);
    return false;
}

PC_PRINTF(4, 0)
static void add_warning(pc_budget *budget, bool lost, const char *code, const char *format, va_list arguments) {
    /* Once the call has stopped, what looks like damage is only the work being cut short. */
    if (!pc_tick(budget, WORK_PER_WARNING)) return;
    pc_report *report = &budget->report;
    pc_warning warning = {.code = code, .page_number = budget->page_number, .lost = lost};
    vsnprintf(warning.message, sizeof warning.message, format, arguments);
    for (uint32_t i = 0; i < report->warning_count; i++)
        if (strcmp(report->warnings[i].message, warning.message) == 0) return;
    if (report->warning_count < PC_COUNT(report->warnings)) {
        report->warnings[report->warning_count++] = warning;
        return;
    }
    pc_warning *last = &report->warnings[report->warning_count - 1];
    *last = (pc_warning){"more_warnings", "further warnings are not listed", budget->page_number, last->lost || lost};
}

void pc_warn(pc_budget *budget, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_warning(budget, false, code, format, arguments);
    va_end(arguments);
}

void pc_warn_lost(pc_budget *budget, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_warning(budget, true, code, format, arguments);
    va_end(arguments);
}

bool pc_budget_check(pc_budget *budget) {
    if (pc_stopped(budget)) return false;
    if (pc_is_raised(&budget->cancelled)) return pc_fail(budget, PC_ERROR_CANCELLED, "the document is closed");
    if ((budget->work_left -= WORK_BETWEEN_CHECKS - budget->work_until_check) < 0)
        return pc_fail(budget, PC_LIMIT_DECODED_BYTES, "the page's content takes too much work");
    double time = pc_now();
    if (time >= budget->deadline) return pc_fail(budget, PC_LIMIT_TIME, "the time ran out");
    if (time >= budget->next_interrupt_check) {
        /* The first look only starts the interval, so that short calls never ask. */
        bool due = budget->next_interrupt_check > 0 && budget->callbacks.is_interrupted;
        budget->next_interrupt_check = time + SECONDS_BETWEEN_INTERRUPT_CHECKS;
        if (due && budget->callbacks.is_interrupted(budget->context))
            return pc_fail(budget, PC_ERROR_INTERRUPTED, "interrupted");
    }
    budget->work_until_check = WORK_BETWEEN_CHECKS;
    return true;
}

void pc_bound_work(pc_budget *budget) {
    uint64_t bytes = PC_MIN(budget->limits.max_decoded_bytes, (uint64_t)INT64_MAX / (2 * WORK_PER_DECODED_BYTE));
    budget->work_left = (int64_t)bytes * WORK_PER_DECODED_BYTE + FREE_WORK;
}

int64_t pc_lift_work_bound(pc_budget *budget) {
    int64_t left = budget->work_left;
    budget->work_left = INT64_MAX;
    return left;
}

bool pc_charge_decoded(pc_budget *budget, size_t size) {
    budget->decoded_bytes += size;
    if (budget->decoded_bytes > budget->limits.max_decoded_bytes)
        return pc_fail(budget, PC_LIMIT_DECODED_BYTES, "the streams decode to too many bytes");
    return pc_tick(budget, size);
}

bool pc_check_depth(pc_budget *budget, uint32_t depth) {
    if (depth <= budget->limits.max_depth && depth <= DEEPEST_RECURSION) return true;
    return pc_fail(budget, PC_LIMIT_DEPTH, "objects are nested too deeply");
}

void *pc_resize(pc_budget *budget, void *block, size_t old_size, size_t new_size) {
    if (new_size > budget->limits.max_memory - (budget->memory - old_size)) {
        pc_fail(budget, PC_LIMIT_MEMORY, "the document needs too much memory");
        return NULL;
    }
    void *resized = realloc(block, new_size ? new_size : 1);
    if (!resized) {
        pc_fail(budget, PC_ERROR_NO_MEMORY, "the system is out of memory");
        return NULL;
    }
    budget->memory = budget->memory - old_size + new_size;
    return resized;
}

void *pc_allocate(pc_budget *budget, size_t size) {
    return pc_resize(budget, NULL, 0, size);
}

void *pc_allocate_zeroed(pc_budget *budget, size_t size) {
    void *block = pc_allocate(budget, size);
    return block ? memset(block, 0, size) : NULL;
}

void pc_release(pc_budget *budget, void *block, size_t size) {
    if (!block) return;
    budget->memory -= size;
    free(block);
}
