/* Texts, and the grammar's tables of them. */
#include "base/ascii.h"
#include "kernel/formula/search.h"

_Static_assert(PC_MATH_TABLE_COUNT <= 64, "an entry has a bit for each table");

static bool starts_character(char byte) {
    return ((uint8_t)byte & 0xC0) != 0x80;
}

/* The slot that has the text, or the empty one where it belongs. */
static size_t slot_of(const pc_math_grammar *grammar, pc_string text) {
    uint32_t hash = 0;
    for (size_t i = 0; i < text.size; i++) hash = (hash + (uint8_t)text.bytes[i]) * 0x9E3779B1u;
    size_t slot = (hash >> 16) % PC_MATH_SLOTS;
    while (grammar->slots[slot] && !pc_same_text(grammar->entries[grammar->slots[slot] - 1].text, text))
        slot = (slot + 1) % PC_MATH_SLOTS;
    return slot;
}

static pc_string keep_text(pc_math_grammar *grammar, pc_string text) {
    char *copy = grammar->text + grammar->text_size;
    if (text.size) memcpy(copy, text.bytes, text.size);
    grammar->text_size += text.size;
    return (pc_string){copy, text.size};
}

bool pc_add_to_grammar(pc_math_grammar *grammar, pc_math_table table, pc_string text, pc_string value) {
    if (grammar->entry_count == PC_MOST_MATH_ENTRIES) return false;
    if (text.size + value.size > PC_MATH_TEXT_BYTES - grammar->text_size) return false;
    uint16_t *slot = &grammar->slots[slot_of(grammar, text)];
    if (!*slot) {
        grammar->entries[grammar->entry_count++].text = keep_text(grammar, text);
        *slot = (uint16_t)grammar->entry_count;
    }
    pc_math_entry *entry = &grammar->entries[*slot - 1];
    entry->tables |= (uint64_t)1 << table;
    if (table < PC_MATH_MAP_COUNT) entry->values[table] = keep_text(grammar, value);
    return true;
}

pc_token pc_token_of(const pc_math *m, pc_string text) {
    const pc_math_grammar *grammar = m->page.grammar;
    size_t place = grammar->slots[slot_of(grammar, text)], length = 0;
    for (size_t i = 0; i < text.size; i++) length += starts_character(text.bytes[i]);
    return (pc_token){text, length, place ? &grammar->entries[place - 1] : NULL};
}

void pc_add_text(pc_math *m, pc_letters *letters, pc_string text) {
    enum { LEAST_ROOM = 24 };
    if (!text.size) return;
    if (letters->count + text.size > letters->capacity) PC_RESERVE(m, *letters, text.size + LEAST_ROOM);
    memcpy(letters->items + letters->count, text.bytes, text.size);
    letters->count += text.size;
}

pc_string pc_join_texts(pc_math *m, pc_string separator, const pc_string *texts, size_t count) {
    pc_letters joined = {0};
    size_t size = 0;
    for (size_t i = 0; i < count; i++) size += texts[i].size + separator.size;
    PC_RESERVE(m, joined, size);
    for (size_t i = 0; i < count; i++) {
        if (i) pc_add_text(m, &joined, separator);
        pc_add_text(m, &joined, texts[i]);
    }
    return pc_text_of(joined);
}

pc_string pc_text_start(pc_string text, size_t count) {
    size_t size = 0;
    for (; count && size < text.size; count--)
        for (size++; size < text.size && !starts_character(text.bytes[size]);) size++;
    return (pc_string){text.bytes, size};
}

pc_string pc_last_character(pc_string text) {
    size_t start = text.size;
    while (start && !starts_character(text.bytes[--start])) continue;
    return pc_text_after(text, start);
}

bool pc_text_contains(pc_string text, pc_string part) {
    for (size_t at = 0; at + part.size <= text.size; at++)
        if (pc_text_starts_with(pc_text_after(text, at), part)) return true;
    return false;
}

int pc_compare_texts(pc_string one, pc_string other) {
    size_t shared = PC_MIN(one.size, other.size);
    int order = shared ? memcmp(one.bytes, other.bytes, shared) : 0;
    return order ? order : (one.size > shared) - (other.size > shared);
}

unsigned pc_traits(pc_math *m, pc_string text) {
    uint8_t first = text.size ? (uint8_t)text.bytes[0] : 0;
    if (first >= 0x80) return (unsigned)pc_recall(m, PC_ASK_TRAITS, pc_text_start(text, 1), PC_NO_TEXT).number;
    return pc_is_letter(first)  ? PC_TRAIT_ALPHABETIC | PC_TRAIT_ALPHANUMERIC
           : pc_is_digit(first) ? PC_TRAIT_DIGIT | PC_TRAIT_ALPHANUMERIC
                                : 0;
}
