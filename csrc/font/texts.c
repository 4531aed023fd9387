#include "font/texts.h"

#include "font/tables.h"

enum {
    LONGEST_VARIANT = 18,   /* U+FDFA, a whole Arabic phrase */
    FIRST_VARIANT = 0x2E80, /* the CJK radicals */
    BYTE_ORDER_MARK = 0xFEFF,
    LANGUAGE_ESCAPE = 0x1B,
};

uint32_t pc_text_of(pc_texts *texts, const uint32_t *characters, size_t count) {
    if (count == 1) return characters[0] <= PC_LAST_CHARACTER ? characters[0] : 0;
    pc_characters *pool = &texts->pool;
    size_t place = pool->count;
    if (place > PC_TEXT_VALUE || !pc_vector_reserve(texts->budget, pool, count + 1)) return 0;
    pool->items[pool->count++] = (uint32_t)count;
    for (size_t i = 0; i < count; i++) pool->items[pool->count++] = characters[i];
    return PC_TEXT_MANY | (uint32_t)place;
}

uint32_t pc_text_of_spelling(pc_texts *texts, uint32_t spelling, const uint32_t *sequences) {
    if (spelling < PC_SPELLING_SEQUENCE) return spelling;
    const uint32_t *sequence = sequences + (spelling - PC_SPELLING_SEQUENCE);
    return pc_text_of(texts, sequence + 1, sequence[0]);
}

uint32_t pc_text_shifted(pc_texts *texts, uint32_t text, uint32_t offset) {
    if (offset > PC_LAST_CHARACTER) return 0;
    if (!(text & PC_TEXT_MANY)) return text + offset <= PC_LAST_CHARACTER ? text + offset : 0;
    const uint32_t *sequence = texts->pool.items + (text & PC_TEXT_VALUE);
    uint32_t count = sequence[0], characters[PC_LONGEST_TEXT];
    if (!offset || !count) return text;
    memcpy(characters, sequence + 1, count * sizeof *characters);
    characters[count - 1] += offset;
    return pc_text_of(texts, characters, count);
}

static uint32_t variant_spelling(uint32_t character) {
    size_t low = 0, high = pc_variant_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (pc_variants[middle] == character) return pc_variant_spellings[middle];
        if (pc_variants[middle] < character)
            low = middle + 1;
        else
            high = middle;
    }
    return 0;
}

static bool ends_line(uint32_t character) {
    return character == '\n' || character == '\r' || (character | 1) == 0x2029;
}

/* Writes what is printed for one character, at most LONGEST_VARIANT characters, and returns how many. */
static size_t write_printable(uint32_t character, uint32_t *out) {
    if (character == '\t' || ends_line(character)) character = ' ';
    bool control = character < ' ' || (character >= 0x7F && character < 0xA0);
    bool surrogate = character >= 0xD800 && character < 0xE000;
    bool no_character = character == BYTE_ORDER_MARK || (character | 1) == 0xFFFF || character > PC_LAST_CHARACTER;
    if (control || surrogate || no_character) return 0;
    uint32_t spelling = character >= FIRST_VARIANT ? variant_spelling(character) : 0;
    if (spelling < PC_SPELLING_SEQUENCE) {
        *out = spelling ? spelling : character;
        return 1;
    }
    const uint32_t *sequence = pc_variant_sequences + (spelling - PC_SPELLING_SEQUENCE);
    memcpy(out, sequence + 1, sequence[0] * sizeof *out);
    return sequence[0];
}

uint32_t pc_text_printable(pc_texts *texts, uint32_t text) {
    if (text >= ' ' && text < 0x7F) return text;
    if (text == BYTE_ORDER_MARK) return pc_text_of(texts, NULL, 0); /* as a glyph, it is a space of no width */
    const uint32_t *raw = &text;
    size_t raw_count = 1, count = 0;
    if (text & PC_TEXT_MANY) {
        raw = texts->pool.items + (text & PC_TEXT_VALUE) + 1;
        raw_count = raw[-1];
        if (!raw_count) return text;
    }
    uint32_t characters[PC_LONGEST_TEXT];
    for (size_t i = 0; i < raw_count && count + LONGEST_VARIANT <= PC_LONGEST_TEXT; i++)
        if (raw[i] != PC_REPLACEMENT) count += write_printable(raw[i], characters + count);
    return count ? pc_text_of(texts, characters, count) : 0;
}

uint32_t pc_read_utf16(const uint8_t **at, const uint8_t *end) {
    const uint8_t *bytes = *at;
    uint32_t first = (uint32_t)bytes[0] << 8 | bytes[1];
    bool pair = first >> 10 == 0x36 && end - bytes >= 4 && bytes[2] >> 2 == 0x37;
    *at += pair ? 4 : 2;
    return pair ? 0x10000 + ((first & 0x3FF) << 10 | (bytes[2] & 3u) << 8 | bytes[3]) : first;
}

uint32_t pc_read_utf8(const uint8_t **at, const uint8_t *end) {
    uint32_t first = *(*at)++;
    if (first < 0x80) return first;
    if (first < 0xC2 || first > 0xF4) return PC_REPLACEMENT;
    int more = first >= 0xF0 ? 3 : first >= 0xE0 ? 2 : 1;
    uint32_t character = first & 0x3Fu >> more;
    for (; more && *at < end && **at >> 6 == 2; more--) character = character << 6 | (*(*at)++ & 0x3Fu);
    return more ? PC_REPLACEMENT : character;
}

typedef enum { DOC_ENCODING, UTF16_BIG, UTF16_LITTLE, UTF8 } string_form;

/* Reads and skips a byte order mark. Little-endian strings are not allowed, but Windows programs write them. */
static string_form read_byte_order_mark(const uint8_t **at, size_t size) {
    string_form form = size >= 2 && memcmp(*at, "\xFE\xFF", 2) == 0       ? UTF16_BIG
                       : size >= 2 && memcmp(*at, "\xFF\xFE", 2) == 0     ? UTF16_LITTLE
                       : size >= 3 && memcmp(*at, "\xEF\xBB\xBF", 3) == 0 ? UTF8
                                                                          : DOC_ENCODING;
    *at += form == DOC_ENCODING ? 0 : form == UTF8 ? 3 : 2;
    return form;
}

static uint32_t read_character(string_form form, const uint8_t **at, const uint8_t *end) {
    if (form == DOC_ENCODING && **at <= '\r') return *(*at)++; /* the encoding's table has no tab or line ends */
    if (form == DOC_ENCODING) return pc_encoding_character(PC_ENCODING_PDF_DOC, *(*at)++);
    if (form == UTF8) return pc_read_utf8(at, end);
    if (form == UTF16_BIG) return pc_read_utf16(at, end);
    uint8_t swapped[4] = {0};
    for (ptrdiff_t i = 0; i < 4 && i < end - *at; i++) swapped[i ^ 1] = (*at)[i];
    const uint8_t *read = swapped;
    uint32_t character = pc_read_utf16(&read, swapped + sizeof swapped);
    *at += read - swapped;
    return character;
}

/* Many writers leave the mark off UTF-8, and text in PDFDocEncoding is hardly ever valid as UTF-8. */
static bool is_unmarked_utf8(const uint8_t *at, const uint8_t *end) {
    bool is_ascii = true;
    while (at < end) {
        uint32_t character = pc_read_utf8(&at, end);
        if (character == PC_REPLACEMENT) return false;
        is_ascii &= character < 0x80;
    }
    return !is_ascii;
}

bool pc_decode_text(pc_budget *budget, pc_bytes text, bool keeps_lines, pc_characters *out) {
    if (!pc_tick(budget, text.size)) return false;
    const uint8_t *at = text.data, *end = at + text.size;
    string_form form = read_byte_order_mark(&at, text.size);
    if (form == DOC_ENCODING && is_unmarked_utf8(at, end)) form = UTF8;
    if (form == UTF16_BIG || form == UTF16_LITTLE) end -= text.size % 2;
    uint32_t character = 0;
    for (bool in_language_tag = false; at < end;) {
        uint32_t last = character;
        character = read_character(form, &at, end);
        in_language_tag ^= character == LANGUAGE_ESCAPE;
        if (in_language_tag) continue;
        if (!pc_vector_reserve(budget, out, LONGEST_VARIANT)) return false;
        if (!keeps_lines || !ends_line(character))
            out->count += write_printable(character, out->items + out->count);
        else if (character != '\n' || last != '\r')
            out->items[out->count++] = '\n';
    }
    return true;
}

bool pc_decode_text_string(pc_budget *budget, const pc_object *string, pc_characters *out) {
    return pc_type_of(string) == PC_STRING &&
           pc_decode_text(budget, (pc_bytes){string->bytes, string->length}, false, out);
}
