/* One document's limits, what it has used of them, and the outcome of the running call.
 *
 * Failure is sticky: the first pc_fail of a call wins, loops end when pc_stopped is true, and the entry point returns
 * the status. Whatever was built while stopped may be incomplete, so it must not be cached. Damage is no failure:
 * it gives what can be read, plus a warning. */
#ifndef PC_BASE_BUDGET_H
#define PC_BASE_BUDGET_H

#include <stdbool.h>

#include "base/platform.h"
#include "pdfcore.h"

typedef struct {
    pc_limits limits;
    pc_status status;         /* of the running call */
    int32_t page_number;      /* that new warnings belong to, or -1 */
    int64_t work_until_check; /* counts down to the next look at the clock */
    int64_t work_left;        /* as of the last look; see pc_bound_work */
    uint64_t memory;          /* bytes held now */
    uint64_t decoded_bytes;   /* in the running call */
    double deadline;          /* on the monotonic clock; infinite without a timeout */
    double next_interrupt_check;
    pc_callbacks callbacks;
    uintptr_t context;
    pc_flag cancelled;
    pc_report report;
} pc_budget;

void pc_budget_init(pc_budget *budget, const pc_limits *limits, const pc_callbacks *callbacks, uintptr_t context);
/* Starts a call: clears the status and the report, and sets the deadline. */
void pc_budget_begin(pc_budget *budget, double seconds);

/* Stops the call. Returns false, so that a caller can return its result. */
bool pc_fail(pc_budget *budget, pc_status status, const char *format, ...) PC_PRINTF(3, 4);
/* Notes a repair that lost nothing. Repeats within a call are dropped. */
void pc_warn(pc_budget *budget, const char *code, const char *format, ...) PC_PRINTF(3, 4);
/* Notes that content is missing from the result. */
void pc_warn_lost(pc_budget *budget, const char *code, const char *format, ...) PC_PRINTF(3, 4);

PC_INLINE bool pc_stopped(const pc_budget *budget) {
    return PC_UNLIKELY(budget->status != PC_OK);
}

bool pc_budget_check(pc_budget *budget);

/* Accounts for `work`, in units of about one byte scanned; false once the call must stop. Every loop whose length
 * the file controls calls this. */
PC_INLINE bool pc_tick(pc_budget *budget, size_t work) {
    budget->work_until_check -= (int64_t)work;
    return PC_LIKELY(budget->work_until_check > 0) || pc_budget_check(budget);
}

/* Limits the call's work to a multiple of max_decoded_bytes, until the bound is lifted. Counting bytes is not enough,
 * as some operators cost far more than others. */
void pc_bound_work(pc_budget *budget);
/* Lifts that bound. Returns the work that was left, which the caller may put back in `work_left`. */
int64_t pc_lift_work_bound(pc_budget *budget);

/* Counts `size` against max_decoded_bytes, and as work. */
bool pc_charge_decoded(pc_budget *budget, size_t size);
/* False, and the call fails, if `depth` passes max_depth or what a 128 KB stack can hold. */
bool pc_check_depth(pc_budget *budget, uint32_t depth);

/* The only heap of the engine. On failure these stop the call and return null; pc_resize then leaves `block` alone. */
void *pc_allocate(pc_budget *budget, size_t size);
void *pc_allocate_zeroed(pc_budget *budget, size_t size);
void *pc_resize(pc_budget *budget, void *block, size_t old_size, size_t new_size);
void pc_release(pc_budget *budget, void *block, size_t size);

#endif
