/* The memory of a search, and its questions to the caller. */
#include "kernel/formula/search.h"

#include <stdlib.h>

enum { CHUNK_BYTES = 96 << 10, ALIGNMENT = 8, FIRST_CAPACITY = 4, WORK_BETWEEN_CHECKS = 20000, BYTES_PER_VISIT = 64 };
enum { FREE_BYTES = 4 << 20, BYTES_PER_SYMBOL = 2048 }; /* a page of formulas needs a fourth of that */

pc_math *pc_math_new(const pc_math_page *page) {
    pc_math *m = calloc(1, sizeof *m);
    if (!m) return NULL;
    m->page = *page, m->t = page->grammar->thresholds;
    m->allowance = FREE_BYTES + (uint64_t)BYTES_PER_SYMBOL * page->content->symbols_count;
    return m;
}

void pc_math_free(pc_math *m) {
    for (void *chunk = m ? m->chunks : NULL, *before; chunk; chunk = before) {
        before = *(void **)chunk;
        free(chunk);
    }
    free(m);
}

const pc_math_results *pc_math_results_of(const pc_math *m) {
    return &m->results;
}

void pc_math_fail(pc_math *m, pc_math_status status) {
    m->status = status;
    longjmp(m->step, 1);
}

static char *add_chunk(pc_math *m, size_t size) {
    if (size > m->allowance) pc_math_fail(m, PC_MATH_TOO_INTRICATE);
    m->allowance -= size;
    char *chunk = malloc(ALIGNMENT + size);
    if (!chunk) pc_math_fail(m, PC_MATH_NO_MEMORY);
    *(void **)chunk = m->chunks;
    m->chunks = chunk;
    pc_math_tick(m, size / BYTES_PER_VISIT);
    return chunk + ALIGNMENT;
}

void *pc_math_take(pc_math *m, size_t count, size_t size) {
    if (count > UINT32_MAX || (uint64_t)count * size > SIZE_MAX / 4) pc_math_fail(m, PC_MATH_NO_MEMORY);
    size_t bytes = count * size, step = (bytes + PC_RED_ZONE + ALIGNMENT) & ~(size_t)(ALIGNMENT - 1);
    if (step > m->room) {
        if (step > CHUNK_BYTES / 4) return add_chunk(m, bytes);
        m->next = add_chunk(m, CHUNK_BYTES), m->room = CHUNK_BYTES;
        PC_POISON(m->next, m->room);
    }
    char *block = m->next;
    m->next += step, m->room -= step;
    PC_UNPOISON(block, bytes);
    return block;
}

void *pc_math_grow(pc_math *m, const void *items, size_t size, size_t count, size_t *capacity, size_t extra) {
    size_t wanted = PC_MAX(count + PC_MAX(count, extra), (size_t)FIRST_CAPACITY);
    void *grown = pc_math_take(m, wanted, size);
    if (count) memcpy(grown, items, count * size);
    *capacity = wanted;
    return grown;
}

static void merge_sort(char *items, size_t count, size_t size, bool (*is_before)(const void *, const void *),
                       char *spare) {
    if (count < 2) return;
    char *right = items + count / 2 * size, *end = items + count * size;
    merge_sort(items, count / 2, size, is_before, spare);
    merge_sort(right, count - count / 2, size, is_before, spare);
    if (!is_before(right, right - size)) return;
    char *left = memcpy(spare, items, (size_t)(right - items)), *left_end = spare + (right - items);
    for (; left < left_end; items += size) {
        char **side = right < end && is_before(right, left) ? &right : &left;
        memcpy(items, *side, size);
        *side += size;
    }
}

void pc_math_sort(pc_math *m, void *items, size_t count, size_t size, bool (*is_before)(const void *, const void *)) {
    if (count / 2 * size > m->spare.capacity) {
        m->spare.items = pc_math_take(m, count, size);
        m->spare.capacity = count * size;
    }
    merge_sort(items, count, size, is_before, m->spare.items);
}

void pc_math_tick(pc_math *m, size_t work) {
    if ((m->work += work) < WORK_BETWEEN_CHECKS) return;
    m->work = 0;
    pc_ask(m, PC_ASK_TIME, 0, NULL, 0);
}

pc_math_answer pc_ask(pc_math *m, pc_math_question question, size_t columns, const pc_string *texts, size_t count) {
    pc_math_answer answer = {PC_LITERAL(""), 0};
    if (!m->page.ask(m->page.caller, question, columns, texts, count, &answer)) pc_math_fail(m, PC_MATH_UNANSWERED);
    answer.text = PC_CONCAT(m, answer.text);
    return answer;
}

pc_math_answer pc_recall(pc_math *m, pc_math_question question, pc_string first, pc_string second) {
    size_t hash = question + second.size * 67;
    for (size_t i = 0; i < first.size; i++) hash = hash * 131 + (uint8_t)first.bytes[i];
    const pc_known_answer **slot = &m->known[hash % PC_KNOWN_ANSWERS], *known = *slot;
    if (known && known->question == question && pc_same_text(known->texts[0], first) &&
        pc_same_text(known->texts[1], second))
        return known->answer;
    pc_known_answer *fresh = pc_math_take(m, 1, sizeof *fresh);
    *fresh = (pc_known_answer){.question = question, .texts = {first, second}};
    fresh->answer = pc_ask(m, question, 0, fresh->texts, second.bytes ? 2 : 1);
    *slot = fresh;
    return fresh->answer;
}

size_t pc_count_at_most(pc_indexes values, size_t value) {
    size_t index;
    PC_BISECT(index, values, value < values.items[index]);
    return index;
}
