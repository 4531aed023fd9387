/* CMaps (ISO 32000-2, 9.7.5 and 9.10.3): from codes to CIDs, or to Unicode. */
#ifndef PC_FONT_CMAP_H
#define PC_FONT_CMAP_H

#include "font/ranges.h"
#include "font/tables.h"
#include "font/texts.h"

typedef struct pc_cmap pc_cmap;

/* A parsed CMap. Codes are compared by value alone: the lengths in ToUnicode maps often differ from those of the font's
 * codes. */
struct pc_cmap {
    pc_ranges ranges; /* to CIDs or raw texts; a CMap that uses the other kind's operators still works */
    const pc_codespace *codespaces;
    uint32_t codespace_count;
    uint32_t first_code_length;           /* in bytes, of the first code that is mapped; 0 if there is none */
    const pc_cmap *parent;                /* the embedded CMap that this one builds on */
    const pc_predefined_cmap *predefined; /* the predefined one that it is, or in the end builds on */
    const pc_collection *collection;      /* if it is, or builds on, a map of CIDs to Unicode: Adobe-Japan1-UCS2 */
    bool vertical;
};

/* Parses a CMap. It accepts any bytes, and reads what it can. */
void pc_cmap_parse(pc_arena *arena, pc_texts *texts, pc_bytes source, pc_cmap *cmap);
/* The predefined CMap of this name, or null. */
const pc_predefined_cmap *pc_cmap_named(pc_bytes name);
/* The collection that the CMap of this name maps to Unicode, or null. */
const pc_collection *pc_collection_mapped_by(pc_bytes name);

/* The length that all codes have, or 0 if they differ. */
size_t pc_cmap_fixed_length(const pc_cmap *cmap);
/* The length of the code at `at`, which is before `end`. A code that is cut short reaches past `end`. */
size_t pc_cmap_code_length(const pc_cmap *cmap, const uint8_t *at, const uint8_t *end);
/* The CID of a code; 0, the missing glyph, if the code is not mapped. */
uint32_t pc_cmap_cid(const pc_cmap *cmap, uint32_t code);
/* The character that a code is, if the CMap's codes are Unicode; otherwise 0. */
uint32_t pc_cmap_character(const pc_cmap *cmap, uint32_t code);
/* The raw text that a ToUnicode map gives a code, or 0. The map may be null. */
uint32_t pc_cmap_text(const pc_cmap *cmap, pc_texts *texts, uint32_t code);
/* Searches the lowest codes of a ToUnicode map for one that gives this character; -1 if none. The map may be null. */
int64_t pc_cmap_code_of(const pc_cmap *cmap, uint32_t character);

#endif
