/* The `cmap` and `post` tables of TrueType and OpenType fonts, read backwards: from glyphs to text. */
#include "font/binary.h"
#include "font/glyph_names.h"
#include "font/heights.h"
#include "font/program.h"
#include "font/tables.h"

enum { MOST_GLYPHS = 0x10000, POST_HEADER = 32, POST_MAC_ORDER = 0x10000, POST_NAMED = 0x20000 };

/* What the codes of a subtable are. For one byte of a PDF string the later kinds go first (ISO 32000-2, 9.6.5.4). */
typedef enum { BMP_CODES, UNICODE_CODES, MAC_CODES, SYMBOL_CODES, CODE_KINDS, OTHER_CODES = CODE_KINDS } code_kind;

typedef struct {
    pc_budget *budget;
    pc_program *program;
    bool gives_text;  /* the codes are characters */
    bool gives_codes; /* the codes are those of a simple font's strings */
    uint32_t room;    /* codes yet to be visited: ranges that overlap must not cost more than all of Unicode */
} cmap_walk;

static bool has_tag(pc_bytes data, size_t offset, const char *tag) {
    return pc_u32(data, offset) == pc_u32((pc_bytes){(const uint8_t *)tag, 4}, 0);
}

pc_program_format pc_program_format_of(pc_bytes data) {
    if (has_tag(data, 0, "\0\1\0\0") || has_tag(data, 0, "true") || has_tag(data, 0, "OTTO") ||
        has_tag(data, 0, "ttcf"))
        return PC_PROGRAM_SFNT;
    return pc_u8(data, 0) == 1 && pc_u8(data, 2) >= 4 ? PC_PROGRAM_CFF : PC_PROGRAM_TYPE1;
}

static pc_bytes find_table(pc_bytes data, const char *tag) {
    size_t header = has_tag(data, 0, "ttcf") ? pc_u32(data, 12) : 0;
    pc_bytes records = pc_slice(pc_slice(data, header, SIZE_MAX), 12, 16 * pc_u16(data, header + 4));
    for (size_t at = 0; at < records.size; at += 16)
        if (has_tag(records, at, tag)) return pc_slice(data, pc_u32(records, at + 8), pc_u32(records, at + 12));
    return (pc_bytes){data.data, 0};
}

pc_bytes pc_sfnt_table(pc_bytes data, const char *tag) {
    return find_table(data, tag);
}

/* Records one code of a glyph. Of several characters that share a glyph, such as space and no-break space, the first is
 * kept, as it is the plain one. */
static void visit(cmap_walk *walk, uint32_t code, uint32_t glyph) {
    pc_program *program = walk->program;
    if (!glyph || glyph >= program->glyph_count) return;
    uint32_t page = code >> 8, *text = &program->text_of_glyph[glyph];
    if (walk->gives_codes && (page == 0 || (page >= 0xF0 && page <= 0xF2)))
        program->glyph_of_code[code & 0xFF] = (uint16_t)glyph;
    if (walk->gives_text && code >= ' ' && code <= PC_LAST_CHARACTER && (!*text || pc_is_private(*text))) *text = code;
}

static bool may_visit(cmap_walk *walk, uint32_t first, uint32_t last) {
    if (last < first || last - first >= walk->room) return false;
    walk->room -= last - first + 1;
    return pc_charge_decoded(walk->budget, last - first + 1);
}

static void walk_array(cmap_walk *walk, uint32_t first, pc_bytes glyphs, size_t glyph_size) {
    for (uint32_t i = 0; i < glyphs.size / glyph_size; i++)
        visit(walk, first + i, pc_big_endian(glyphs, i * glyph_size, glyph_size));
}

static void walk_segments(cmap_walk *walk, pc_bytes table) {
    size_t size = pc_u16(table, 6) & ~1u, lasts = 14, firsts = lasts + size + 2, deltas = firsts + size;
    size_t offsets = deltas + size;
    for (size_t at = 0; at < size && offsets + at < table.size; at += 2) {
        uint32_t first = pc_u16(table, firsts + at), last = pc_u16(table, lasts + at);
        uint32_t delta = pc_u16(table, deltas + at), offset = pc_u16(table, offsets + at);
        if (!may_visit(walk, first, last)) continue;
        for (uint32_t code = first; code <= last; code++) {
            uint32_t glyph = offset ? pc_u16(table, offsets + at + offset + 2 * (code - first)) : code;
            if (glyph || !offset) visit(walk, code, (glyph + delta) & 0xFFFF);
        }
    }
}

static void walk_groups(cmap_walk *walk, pc_bytes table) {
    size_t at = 16;
    for (uint32_t groups = pc_u32(table, 12); groups && at < table.size && pc_tick(walk->budget, 12);
         groups--, at += 12) {
        uint32_t first = pc_u32(table, at), last = pc_u32(table, at + 4), glyph = pc_u32(table, at + 8);
        if (!may_visit(walk, first, last)) continue;
        for (uint32_t i = 0; i <= last - first; i++) visit(walk, first + i, glyph + i);
    }
}

static void walk_subtable(cmap_walk *walk, pc_bytes table) {
    switch (pc_u16(table, 0)) {
    case 0: walk_array(walk, 0, pc_slice(table, 6, 256), 1); break;
    case 4: walk_segments(walk, table); break;
    case 6: walk_array(walk, pc_u16(table, 6), pc_slice(table, 10, 2 * pc_u16(table, 8)), 2); break;
    case 12: walk_groups(walk, table); break;
    default: break;
    }
}

static code_kind kind_of_codes(uint32_t platform, uint32_t encoding) {
    if (platform == 0) return encoding <= 3 ? BMP_CODES : encoding == 4 ? UNICODE_CODES : OTHER_CODES;
    if (platform == 1) return encoding == 0 ? MAC_CODES : OTHER_CODES;
    if (platform != 3) return OTHER_CODES;
    return encoding == 0 ? SYMBOL_CODES : encoding == 1 ? BMP_CODES : encoding == 10 ? UNICODE_CODES : OTHER_CODES;
}

static void read_cmap(pc_budget *budget, pc_bytes cmap, pc_program *program) {
    pc_bytes subtables[CODE_KINDS + 1] = {0}, records = pc_slice(cmap, 4, 8 * pc_u16(cmap, 2));
    for (size_t at = 0; at < records.size; at += 8)
        subtables[kind_of_codes(pc_u16(records, at), pc_u16(records, at + 2))] =
            pc_slice(cmap, pc_u32(records, at + 4), SIZE_MAX);
    /* The Mac subtable gives no text: subsetters fill it with codes of their own. */
    for (code_kind kind = 0; kind < CODE_KINDS; kind++) {
        cmap_walk walk = {budget, program, .gives_text = kind <= UNICODE_CODES, .room = PC_LAST_CHARACTER};
        walk.gives_codes = kind != UNICODE_CODES;
        walk_subtable(&walk, subtables[kind]);
    }
}

/* Reads the names in `post`, for the glyphs that no character selects, such as ligatures. */
static void read_post(const pc_program_reader *reader, pc_bytes post, pc_program *program) {
    pc_budget *budget = reader->arena->budget;
    bool named = pc_u32(post, 0) == POST_NAMED;
    if (!named && (pc_u32(post, 0) != POST_MAC_ORDER || program->glyph_count != PC_MAC_GLYPHS)) return;
    uint32_t count = named ? pc_u16(post, POST_HEADER) : PC_MAC_GLYPHS;
    PC_VECTOR(pc_bytes) names = {0};
    for (size_t at = POST_HEADER + 2 + 2 * count; at < post.size && names.count < MOST_GLYPHS; at += 1 + post.data[at])
        if (!pc_vector_push(budget, &names, pc_slice(post, at + 1, post.data[at]))) break;
    for (uint32_t glyph = 1; glyph < PC_MIN(count, program->glyph_count) && pc_tick(budget, 16); glyph++) {
        uint32_t name = named ? pc_u16(post, POST_HEADER + 2 + 2 * glyph) : glyph, text = 0;
        if (program->text_of_glyph[glyph] && !pc_is_private(program->text_of_glyph[glyph])) continue;
        if (name < PC_MAC_GLYPHS)
            text = pc_mac_glyph_characters[name];
        else if (name - PC_MAC_GLYPHS < names.count)
            text = pc_text_of_name(reader->texts, names.items[name - PC_MAC_GLYPHS], reader->dingbats);
        if (text) program->text_of_glyph[glyph] = text;
    }
    pc_vector_free(budget, &names);
}

void pc_sfnt_parse(const pc_program_reader *reader, pc_bytes data, pc_program *program) {
    pc_bytes cmap = find_table(data, "cmap"), cff = find_table(data, "CFF ");
    uint32_t count = pc_u16(find_table(data, "maxp"), 4);
    if (!count && cmap.size) count = MOST_GLYPHS; /* OpenType fonts in a PDF may leave `maxp` out */
    program->text_of_glyph = pc_arena_zeroed(reader->arena, count * sizeof *program->text_of_glyph);
    program->glyph_of_code = pc_arena_zeroed(reader->arena, 256 * sizeof *program->glyph_of_code);
    if (!program->text_of_glyph || !program->glyph_of_code) return;
    program->glyph_count = count;
    read_cmap(reader->arena->budget, cmap, program);
    if (cff.size)
        pc_cff_parse(reader, cff, program);
    else
        read_post(reader, find_table(data, "post"), program);
}
