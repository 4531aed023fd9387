/* What an embedded font program says its glyphs mean. The parsers read what they can of any bytes, and keep no pointer
 * to them. */
#ifndef PC_FONT_PROGRAM_H
#define PC_FONT_PROGRAM_H

#include "base/arena.h"
#include "font/texts.h"

/* A font program's maps to raw texts (see texts.h). A program that could not be read is all zero. */
typedef struct {
    uint32_t *text_of_code;  /* the built-in encoding of Type 1 and CFF: 256 entries, or null */
    uint16_t *glyph_of_code; /* the same of TrueType */
    uint32_t *text_of_glyph; /* by glyph index; by CID in a CID-keyed CFF font */
    uint32_t glyph_count;    /* entries of text_of_glyph */
} pc_program;

typedef struct {
    pc_arena *arena;
    pc_texts *texts;
    bool dingbats; /* glyph names are those of ZapfDingbats */
} pc_program_reader;

typedef enum { PC_PROGRAM_TYPE1, PC_PROGRAM_CFF, PC_PROGRAM_SFNT } pc_program_format;

/* Tells the format from the first bytes, since font descriptors often name the wrong one. */
pc_program_format pc_program_format_of(pc_bytes data);

/* Reads a Type 1 encoding. `data` may be only the start of the font; false if the encoding may go on past its end. */
bool pc_type1_parse(const pc_program_reader *reader, pc_bytes data, pc_program *program);
/* Reads a CFF font. `program` may hold texts by glyph index already, from the OpenType font around this one. */
void pc_cff_parse(const pc_program_reader *reader, pc_bytes data, pc_program *program);
/* Reads a TrueType or OpenType font, or the first font of a collection. */
void pc_sfnt_parse(const pc_program_reader *reader, pc_bytes data, pc_program *program);

static inline uint32_t pc_program_glyph_text(const pc_program *program, uint32_t glyph) {
    return glyph && glyph < program->glyph_count ? program->text_of_glyph[glyph] : 0;
}

#endif
