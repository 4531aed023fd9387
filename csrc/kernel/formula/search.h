/* The state of one page's search, with its memory and its texts.
 *
 * Everything that a search makes lives in its arena, and is freed with it. Nothing is left to clean up where memory or
 * an answer is refused, so pc_math_fail returns straight to the step that was called, and no function here returns
 * null. */
#ifndef PC_KERNEL_FORMULA_SEARCH_H
#define PC_KERNEL_FORMULA_SEARCH_H

#include <math.h>
#include <setjmp.h>
#include <string.h>

#include "base/platform.h"
#include "kernel/formula/formula.h"

/* An array that grows in the arena. It is empty when zeroed. A slice has no capacity, so a push copies it first. */
#define PC_LIST(type)                                                                                                  \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    }
#define PC_LAST(list) ((list).items[(list).count - 1])
#define PC_POP(list) ((list).items[--(list).count])
#define PC_RESERVE(m, list, extra)                                                                                     \
    ((list).count + (extra) > (list).capacity                                                                          \
         ? (void)((list).items =                                                                                       \
                      pc_math_grow(m, (list).items, sizeof *(list).items, (list).count, &(list).capacity, extra))      \
         : (void)0)
/* Appends a value, which must not change the list. It is the last argument, so that it can be a compound literal. */
#define PC_PUSH(m, list, ...) (PC_RESERVE(m, list, 1), (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)
/* A loop over a list of pointers to `type`. */
#define PC_EACH(type, item, list)                                                                                      \
    for (type **item##_at = (list).items, **item##_end = (list).count ? item##_at + (list).count : item##_at, *item;   \
         item##_at != item##_end && (item = *item##_at, true); item##_at++)
/* A stable sort. `is_before` is given the addresses of two items. */
#define PC_SORT(m, list, is_before) pc_math_sort(m, (list).items, (list).count, sizeof *(list).items, is_before)

/* Sets the size_t `index` to the first place in a sorted list at which `is_past`, an expression of `index`, holds. */
#define PC_BISECT(index, list, is_past)                                                                                \
    for (size_t low_ = 0, high_ = (list).count; index = (low_ + high_) / 2, low_ < high_;)                             \
    (is_past) ? (void)(high_ = index) : (void)(low_ = index + 1)

/* The text of a symbol or a node, with what the grammar knows of it. */
typedef struct {
    pc_string utf8;
    size_t length; /* in characters */
    const pc_math_entry *entry;
} pc_token;

/* A pc_symbol, or a bar or a stroke. */
typedef struct {
    pc_token text;
    double left, top, right, bottom, baseline, size;
    size_t first, end;
    uint32_t font;
    pc_math_face face;
    bool is_measured, is_bold, is_italic, is_stroke;
    bool is_used; /* a bar that is part of a formula */
} pc_mark;
typedef PC_LIST(pc_mark *) pc_marks;

typedef struct pc_node pc_node;
typedef PC_LIST(pc_node *) pc_row;
typedef PC_LIST(pc_row) pc_rows;
typedef struct pc_math_line pc_math_line;
typedef PC_LIST(pc_stretch) pc_stretches;
typedef PC_LIST(size_t) pc_indexes;
typedef PC_LIST(char) pc_letters;
typedef PC_LIST(pc_string) pc_texts;

enum { PC_KNOWN_ANSWERS = 512 };

/* The answer for a short text, which a page asks about many times. */
typedef struct {
    pc_math_question question;
    pc_string texts[2];
    pc_math_answer answer;
} pc_known_answer;

struct pc_math {
    pc_math_page page;
    pc_math_thresholds t;
    pc_math_results results;

    jmp_buf step;
    pc_math_status status;
    void *chunks; /* of the arena; each starts with the address of the one before */
    char *next;
    size_t room;
    uint64_t allowance; /* bytes that the arena may still get */
    pc_letters spare;   /* for sorting */
    size_t work;        /* since the last look at the time */
    const pc_known_answer *known[PC_KNOWN_ANSWERS];

    pc_marks drawn;          /* the symbols with text, in the order of drawing */
    pc_marks ordered;        /* the same in the order of reading */
    pc_marks symbols;        /* `ordered`, with the glyphs numbered anew if it is not `drawn` */
    pc_indexes drawn_firsts; /* where the symbols' glyphs start, if they were numbered anew */
    pc_marks bars;           /* from the top */
    pc_marks shapes;         /* drawn signs that were not read */
    pc_indexes unread;       /* where hidden or turned glyphs start */
    bool has_math_font, has_variable_font;
    PC_LIST(pc_math_line *) lines;
};

/* search.c */
_Noreturn void pc_math_fail(pc_math *m, pc_math_status status);
void *pc_math_take(pc_math *m, size_t count, size_t size); /* uninitialised */
void *pc_math_grow(pc_math *m, const void *items, size_t size, size_t count, size_t *capacity, size_t extra);
void pc_math_sort(pc_math *m, void *items, size_t count, size_t size, bool (*is_before)(const void *, const void *));
/* Counts work, in visits to a node, and looks at the time now and then. */
void pc_math_tick(pc_math *m, size_t work);
pc_math_answer pc_ask(pc_math *m, pc_math_question question, size_t columns, const pc_string *texts, size_t count);
/* The same for one or two texts that recur, and last as long as the search. `second.bytes` is null if there is one. */
pc_math_answer pc_recall(pc_math *m, pc_math_question question, pc_string first, pc_string second);
/* How many of the ascending `values` are at most `value`. */
size_t pc_count_at_most(pc_indexes values, size_t value);

/* tokens.c */
#define PC_LITERAL(literal) ((pc_string){"" literal, sizeof(literal) - 1})
#define PC_NO_TEXT ((pc_string){NULL, 0})
#define PC_TOKEN(m, literal) pc_token_of(m, PC_LITERAL(literal))
#define PC_IS(token, literal) pc_same_text((token).utf8, PC_LITERAL(literal))
#define PC_CONCAT(m, ...)                                                                                              \
    pc_join_texts(m, PC_LITERAL(""), (pc_string[]){__VA_ARGS__}, sizeof((pc_string[]){__VA_ARGS__}) / sizeof(pc_string))

pc_token pc_token_of(const pc_math *m, pc_string text);
pc_string pc_join_texts(pc_math *m, pc_string separator, const pc_string *texts, size_t count);
void pc_add_text(pc_math *m, pc_letters *letters, pc_string text);
/* The first `count` characters, and the last one. */
pc_string pc_text_start(pc_string text, size_t count);
pc_string pc_last_character(pc_string text);
bool pc_text_contains(pc_string text, pc_string part);
/* Negative, zero or positive, by code points. */
int pc_compare_texts(pc_string one, pc_string other);
/* Those of the first character; none for no text. */
unsigned pc_traits(pc_math *m, pc_string text);

PC_INLINE bool pc_same_text(pc_string one, pc_string other) {
    return one.size == other.size && (!one.size || !memcmp(one.bytes, other.bytes, other.size));
}

PC_INLINE bool pc_text_starts_with(pc_string text, pc_string start) {
    return text.size >= start.size && pc_same_text((pc_string){text.bytes, start.size}, start);
}

/* What follows the first `size` bytes. */
PC_INLINE pc_string pc_text_after(pc_string text, size_t size) {
    return size < text.size ? (pc_string){text.bytes + size, text.size - size} : PC_LITERAL("");
}

PC_INLINE pc_string pc_text_of(pc_letters letters) {
    return letters.count ? (pc_string){letters.items, letters.count} : PC_LITERAL("");
}

PC_INLINE bool pc_is_in(pc_token token, pc_math_table table) {
    return token.entry && token.entry->tables >> table & 1;
}

/* The token's value in a map, or an empty text. */
PC_INLINE pc_string pc_value_in(pc_token token, pc_math_table map) {
    return pc_is_in(token, map) ? token.entry->values[map] : PC_LITERAL("");
}

PC_INLINE bool pc_is_ascii(pc_token token) {
    return token.length == token.utf8.size;
}

PC_INLINE double pc_least(double one, double other) {
    return other < one ? other : one;
}

PC_INLINE double pc_most(double one, double other) {
    return other > one ? other : one;
}

PC_INLINE bool pc_is_between(double low, double value, double high) {
    return low < value && value < high;
}

#endif
