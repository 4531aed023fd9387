/* Chinese in a font that claims to be Latin. Some producers name a system font such as SimSun, label it WinAnsi, embed
 * nothing, and show the bytes of GBK, two to a character. The same font may show true Latin text. */
#include "base/ascii.h"
#include "font/mapping.h"

enum { FIRST_LEAD = 0x81, FIRST_TRAIL = 0x40, LAST_BYTE = 0xFE, DELETE = 0x7F };
/* GB 2312, the part of GBK with nearly all of the text, has both bytes from A1: rows of signs, and of ideographs. */
enum { FIRST_COMMON = 0xA1, LAST_SIGN_ROW = 0xA9, FIRST_IDEOGRAPH_ROW = 0xB0, LAST_IDEOGRAPH_ROW = 0xF7 };
enum { FIRST_ACCENTED = 0xC0, FIRST_ACCENTED_SMALL = 0xDF };
static const float NARROWEST_IDEOGRAPH = 0.8f, WIDEST_IDEOGRAPH = 1.2f; /* ems; other sums are of Latin widths */

bool pc_may_show_gbk(const pc_font *font, const pc_object *dict) {
    const pc_font_mapping *mapping = font->mapping;
    if (!mapping->has_chinese_name || mapping->simple.type3) return false;
    pc_file *file = mapping->store->file;
    const pc_object *encoding = pc_get(file, dict, "Encoding");
    return !pc_array_length(pc_get(file, encoding, "Differences")) && !pc_is_name(encoding, "MacRomanEncoding") &&
           !pc_program_stream(file, pc_get(file, dict, "FontDescriptor"));
}

static bool is_code(uint8_t lead, uint8_t trail) {
    return lead >= FIRST_LEAD && lead <= LAST_BYTE && trail >= FIRST_TRAIL && trail <= LAST_BYTE && trail != DELETE;
}

static bool is_among(uint8_t byte, const char *bytes) {
    return byte && strchr(bytes, byte);
}

/* True for the letters of WinAnsi that are found side by side: all but eth, thorn and y with an acute. */
static bool is_accented(uint8_t byte) {
    return byte >= FIRST_ACCENTED && !is_among(byte, "\xD0\xD7\xDD\xDE\xF0\xF7\xFD\xFE");
}

/* True if the two bytes at `at` read as letters inside a word, as in the Portuguese ending of "informacao". */
static bool continues_latin_word(pc_bytes shown, size_t at) {
    uint8_t lead = shown.data[at], trail = shown.data[at + 1];
    uint8_t before = at ? shown.data[at - 1] : 0, after = at + 2 < shown.size ? shown.data[at + 2] : 0;
    if (!is_accented(lead) || !is_accented(trail)) return false;
    bool starts_small = lead >= FIRST_ACCENTED_SMALL, ends_small = trail >= FIRST_ACCENTED_SMALL;
    if (starts_small) return ends_small && (pc_is_letter(before) || pc_is_letter(after));
    if (ends_small) return pc_is_letter(after) && after >= 'a';
    return pc_is_letter(after) || (at > 1 && pc_is_letter(before) && pc_is_letter(shown.data[at - 2]));
}

/* True if the code at `at` is unlikely in Latin text. An accented letter and a plain one make a valid code too. */
static bool suggests_chinese(pc_bytes shown, size_t at) {
    static const char OPENING_SIGNS[] = "\x82\x84\x85\x8B\x91\x92\x93\x94\x95\x96\x97\xA0\xAB"; /* quotes and dashes */
    static const char REPEATED_SIGNS[] = "\xA7\xB6\xB7\xB8\xBB"; /* section signs, leaders and arrows */
    uint8_t lead = shown.data[at], trail = shown.data[at + 1];
    if (is_among(lead, OPENING_SIGNS)) return false;
    if (trail < FIRST_COMMON) /* no Latin word has a capital after its small first letter */
        return shown.size == 2 && lead >= FIRST_ACCENTED_SMALL && trail >= 'A' && trail <= 'Z';
    if (lead == trail && is_among(lead, REPEATED_SIGNS)) return false;
    if (lead < FIRST_COMMON) return shown.size == 2; /* a rare ideograph, placed on its own */
    bool is_common = lead <= LAST_SIGN_ROW || (lead >= FIRST_IDEOGRAPH_ROW && lead <= LAST_IDEOGRAPH_ROW);
    bool ends_word = at && pc_is_letter(shown.data[at - 1]) && lead >= FIRST_ACCENTED &&
                     is_among(trail, "\xAE\xB2\xB3\xB9\xBB"); /* a registered sign, a note or a closing quote */
    return is_common && !ends_word && !continues_latin_word(shown, at);
}

bool pc_is_gbk(pc_bytes shown) {
    size_t chinese = 0, latin = 0;
    for (size_t at = 0; at + 1 < shown.size; at++) {
        if (shown.data[at] < FIRST_LEAD) continue;
        if (!is_code(shown.data[at], shown.data[at + 1])) {
            latin++;
            continue;
        }
        chinese += suggests_chinese(shown, at);
        latin += at && pc_is_letter(shown.data[at - 1]) && pc_is_letter(shown.data[at + 1]) &&
                 (at < 2 || shown.data[at - 2] < FIRST_LEAD);
        at++;
    }
    return chinese > latin;
}

static uint32_t text_of_code(pc_font *font, uint32_t code) {
    static const char NAME[] = "GBK-EUC-H";
    const pc_cmap cmap = {.predefined = pc_cmap_named((pc_bytes){(const uint8_t *)NAME, sizeof NAME - 1})};
    const pc_collection *collection = &pc_collections[cmap.predefined->collection - 1];
    uint32_t spelling = pc_cid_spellings[collection->first + pc_cmap_cid(&cmap, code)];
    uint32_t raw = pc_text_of_spelling(&font->mapping->store->texts, spelling, pc_cid_sequences);
    uint32_t text = pc_font_printable(font, raw);
    return text ? text : PC_TEXT_UNKNOWN;
}

size_t pc_gbk_next(pc_font *font, const uint8_t *at, const uint8_t *end, pc_font_glyph *glyph) {
    pc_font_glyph *first = &font->simple[at[0]];
    if (end - at < 2 || !is_code(at[0], at[1])) {
        if (first->text & PC_TEXT_PENDING) first->text = pc_simple_text(font, at[0]);
        *glyph = *first;
        return 1;
    }
    float sum = first->advance + font->simple[at[1]].advance;
    bool is_listed = font->mapping->simple.has_widths && sum >= NARROWEST_IDEOGRAPH && sum <= WIDEST_IDEOGRAPH;
    *glyph = (pc_font_glyph){is_listed ? sum : 1, text_of_code(font, (uint32_t)at[0] << 8 | at[1])};
    return 2;
}
