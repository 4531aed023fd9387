/* The charset and encoding of a CFF font (Adobe Technical Note 5176). */
#include "font/cff_index.h"
#include "font/glyph_names.h"
#include "font/heights.h"
#include "font/program.h"
#include "font/tables.h"

enum { ISO_ADOBE_CHARSET, EXPERT_CHARSET, EXPERT_SUBSET_CHARSET, ISO_ADOBE_GLYPHS = 229 };
enum { STANDARD_ENCODING, EXPERT_ENCODING, HAS_SUPPLEMENT = 0x80 };
enum { CHARSET_KEY = 15, ENCODING_KEY = 16, CHAR_STRINGS_KEY = 17, ESCAPE = 12, ROS_KEY = 30 };

typedef struct {
    const pc_program_reader *reader; /* null if no text is wanted */
    pc_bytes data;
    cff_index strings;
    uint32_t charset, encoding, char_strings; /* offsets, or the numbers of predefined tables */
    bool cid_keyed;
} cff_font;

/* Reads the offsets in the Top DICT. Negative and real operands are passed over. */
static void read_top_dict(pc_budget *budget, cff_font *font, pc_bytes dict) {
    uint32_t operand = 0;
    if (!pc_tick(budget, dict.size)) return;
    for (size_t at = 0; at < dict.size;) {
        uint32_t byte = dict.data[at++];
        if (byte == CHARSET_KEY) font->charset = operand;
        if (byte == ENCODING_KEY) font->encoding = operand;
        if (byte == CHAR_STRINGS_KEY) font->char_strings = operand;
        if (byte == ESCAPE) font->cid_keyed |= pc_u8(dict, at++) == ROS_KEY;
        operand = 0;
        if (byte == 28 || byte == 29) {
            size_t length = byte == 28 ? 2 : 4;
            operand = pc_big_endian(dict, at, length);
            at += length;
        } else if (byte == 30) {
            while (at < dict.size && (dict.data[at++] & 0xF) != 0xF) continue;
        } else if (byte >= 139 && byte <= 246) {
            operand = byte - 139;
        } else if (byte >= 247 && byte <= 254) {
            uint32_t low = pc_u8(dict, at++);
            if (byte <= 250) operand = (byte - 247) * 256 + low + 108;
        }
    }
}

/* Fills in the string id, or the CID, of each glyph. */
static void read_charset(const cff_font *font, uint16_t *ids, uint32_t count) {
    if (font->charset <= EXPERT_SUBSET_CHARSET) {
        for (uint32_t glyph = 1; glyph < count; glyph++) {
            if (font->cid_keyed || (font->charset == ISO_ADOBE_CHARSET && glyph < ISO_ADOBE_GLYPHS))
                ids[glyph] = (uint16_t)glyph;
            else if (font->charset == EXPERT_CHARSET && glyph < PC_CFF_EXPERT_GLYPHS)
                ids[glyph] = pc_cff_expert_charset[glyph];
            else if (font->charset == EXPERT_SUBSET_CHARSET && glyph < PC_CFF_EXPERT_SUBSET_GLYPHS)
                ids[glyph] = pc_cff_expert_subset_charset[glyph];
        }
        return;
    }
    /* Formats 0, 1 and 2 follow each id with that many bytes, which count the further glyphs of its run. */
    pc_bytes table = pc_slice(font->data, font->charset, SIZE_MAX);
    size_t format = pc_u8(table, 0);
    for (size_t at = 1, glyph = 1; format <= 2 && glyph < count && at < table.size; at += 2 + format) {
        uint32_t first = pc_u16(table, at), more = pc_big_endian(table, at + 2, format);
        for (uint32_t i = 0; i <= more && glyph < count; i++) ids[glyph++] = (uint16_t)(first + i);
    }
}

static uint32_t text_of_string(const cff_font *font, uint32_t id) {
    if (id < PC_CFF_STRINGS) return pc_cff_string_characters[id];
    pc_bytes name = index_item(&font->strings, id - PC_CFF_STRINGS);
    return pc_text_of_name(font->reader->texts, name, font->reader->dingbats);
}

static void read_encoding(const cff_font *font, pc_program *program) {
    uint32_t *text_of_code = pc_arena_zeroed(font->reader->arena, 256 * sizeof *text_of_code);
    if (!(program->text_of_code = text_of_code)) return;
    if (font->encoding <= EXPERT_ENCODING) {
        pc_encoding encoding = font->encoding == STANDARD_ENCODING ? PC_ENCODING_STANDARD : PC_ENCODING_CFF_EXPERT;
        for (int code = 0; code < 256; code++) text_of_code[code] = pc_encoding_character(encoding, (uint8_t)code);
        return;
    }
    /* Formats 0 and 1 follow each code with that many bytes, which count the further codes of its run. */
    pc_bytes table = pc_slice(font->data, font->encoding, SIZE_MAX);
    size_t format = pc_u8(table, 0) & 1, at = 2;
    for (uint32_t runs = pc_u8(table, 1), glyph = 1; runs && at < table.size; runs--, at += 1 + format) {
        uint32_t first = pc_u8(table, at), last = first + pc_big_endian(table, at + 1, format);
        for (uint32_t code = first; code <= last; code++, glyph++)
            if (code < 256) text_of_code[code] = pc_program_glyph_text(program, glyph);
    }
    if (!(pc_u8(table, 0) & HAS_SUPPLEMENT)) return;
    for (uint32_t entries = pc_u8(table, at++); entries && at < table.size; entries--, at += 3)
        text_of_code[pc_u8(table, at)] = text_of_string(font, pc_u16(table, at + 1));
}

static void name_glyphs(const cff_font *font, const uint16_t *ids, uint32_t count, pc_program *program) {
    uint32_t *texts = pc_arena_take(font->reader->arena, count * sizeof *texts);
    if (!texts) return;
    for (uint32_t glyph = 0; glyph < count; glyph++) {
        uint32_t known = pc_program_glyph_text(program, glyph);
        texts[glyph] = known && !pc_is_private(known) ? known : text_of_string(font, ids[glyph]);
    }
    program->text_of_glyph = texts;
    program->glyph_count = count;
    read_encoding(font, program);
}

/* Reorders the texts by CID: a CID-keyed font has no names, and PDF selects its glyphs by CID. */
static void order_by_cid(const cff_font *font, const uint16_t *cids, uint32_t count, pc_program *program) {
    uint32_t last_cid = 0;
    for (uint32_t glyph = 0; glyph < count; glyph++) last_cid = PC_MAX(last_cid, cids[glyph]);
    uint32_t *texts = pc_arena_zeroed(font->reader->arena, (last_cid + 1) * sizeof *texts);
    if (!texts) return;
    for (uint32_t glyph = 0; glyph < count; glyph++) texts[cids[glyph]] = pc_program_glyph_text(program, glyph);
    program->text_of_glyph = texts;
    program->glyph_count = last_cid + 1;
}

static cff_font open_font(pc_budget *budget, const pc_program_reader *reader, pc_bytes data) {
    pc_bytes rest = pc_slice(data, pc_u8(data, 2), SIZE_MAX);
    take_index(&rest); /* the fonts' names */
    cff_index top_dicts = take_index(&rest);
    cff_font font = {.reader = reader, .data = data, .strings = take_index(&rest)};
    read_top_dict(budget, &font, index_item(&top_dicts, 0));
    return font;
}

void pc_cff_parse(const pc_program_reader *reader, pc_bytes data, pc_program *program) {
    pc_budget *budget = reader->arena->budget;
    cff_font font = open_font(budget, reader, data);
    uint32_t count = font.char_strings ? pc_u16(data, font.char_strings) : 0;
    if (!count || (font.cid_keyed && !program->glyph_count) || !pc_tick(budget, 16 * count)) return;
    uint16_t *ids = pc_allocate_zeroed(budget, count * sizeof *ids);
    if (!ids) return;
    read_charset(&font, ids, count);
    (font.cid_keyed ? order_by_cid : name_glyphs)(&font, ids, count, program);
    pc_release(budget, ids, count * sizeof *ids);
}

uint32_t pc_cff_glyph_of_cid(pc_budget *budget, pc_bytes data, uint32_t charset, uint32_t count, uint32_t cid) {
    uint16_t *ids = count && pc_tick(budget, 4 * count) ? pc_allocate_zeroed(budget, count * sizeof *ids) : NULL;
    if (!ids) return 0;
    read_charset(&(cff_font){.data = data, .charset = charset, .cid_keyed = true}, ids, count);
    uint32_t glyph = count - 1;
    while (glyph && ids[glyph] != cid) glyph--;
    pc_release(budget, ids, count * sizeof *ids);
    return glyph;
}

uint32_t pc_cff_glyph_of_name(pc_budget *budget, pc_bytes data, pc_bytes name) {
    cff_font font = open_font(budget, NULL, data);
    if (!name.size || !font.char_strings || font.cid_keyed || !pc_tick(budget, 8 * font.strings.count)) return 0;
    for (uint32_t i = 0; i < font.strings.count; i++) {
        pc_bytes string = index_item(&font.strings, i);
        if (string.size == name.size && !memcmp(string.data, name.data, name.size))
            return pc_cff_glyph_of_cid(budget, data, font.charset, pc_u16(data, font.char_strings), PC_CFF_STRINGS + i);
    }
    return 0;
}
