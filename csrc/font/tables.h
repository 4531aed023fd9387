/* The constant tables in generated/, which the scripts in generate/ write. None holds a pointer, so that the loader
 * touches none of their pages. */
#ifndef PC_FONT_TABLES_H
#define PC_FONT_TABLES_H

#include <stdint.h>

/* A "spelling" in a table is 0 for nothing, a character, or PC_SPELLING_SEQUENCE plus the place of a count and that
 * many characters in the table's own array of sequences. */
enum { PC_SPELLING_SEQUENCE = 1 << 24 };

/* ---- Glyph names: a hash table with linear probing. ---- */

enum { PC_GLYPH_NAME_SLOTS = 8192 };
extern const uint16_t pc_glyph_name_slots[];   /* 0 if free, or 1 + the index of a name */
extern const uint32_t pc_glyph_name_offsets[]; /* into pc_glyph_names; each name ends where the next starts */
extern const uint8_t pc_glyph_names[];
extern const uint32_t pc_glyph_name_spellings[], pc_glyph_name_sequences[];
extern const uint16_t pc_dingbat_characters[]; /* by the number in the names a1 to a206 */
enum { PC_DINGBAT_NUMBERS = 207 };

/* ---- Characters that stand for others: ligatures, presentation forms, radicals, Adobe's private variants. ---- */

extern const uint32_t pc_variant_count;
extern const uint16_t pc_variants[]; /* sorted */
extern const uint32_t pc_variant_spellings[], pc_variant_sequences[];

/* ---- Encodings: 256 characters each, 0 where a code is not used. ---- */

typedef enum {
    PC_ENCODING_NONE,
    PC_ENCODING_STANDARD,
    PC_ENCODING_WIN_ANSI,
    PC_ENCODING_MAC_ROMAN,
    PC_ENCODING_MAC_EXPERT,
    PC_ENCODING_PDF_DOC,
    PC_ENCODING_CFF_EXPERT,
    PC_ENCODING_SYMBOL,
    PC_ENCODING_DINGBATS,
    PC_ENCODING_WINGDINGS,
    PC_ENCODING_WINGDINGS_2,
    PC_ENCODING_TEX_OT1,
    PC_ENCODING_TEX_CORK
} pc_encoding;

extern const uint16_t pc_encodings[];

static inline uint32_t pc_encoding_character(pc_encoding encoding, uint8_t code) {
    return pc_encodings[(unsigned)encoding * 256 + code];
}

/* ---- What font programs may leave unsaid. ---- */

enum { PC_CFF_STRINGS = 391, PC_CFF_EXPERT_GLYPHS = 166, PC_CFF_EXPERT_SUBSET_GLYPHS = 87, PC_MAC_GLYPHS = 258 };
extern const uint16_t pc_cff_string_characters[];
extern const uint16_t pc_cff_expert_charset[], pc_cff_expert_subset_charset[];
extern const uint16_t pc_mac_glyph_characters[];

/* ---- The standard 14 fonts. A text family is followed by its bold, italic and bold italic faces. ---- */

typedef enum {
    PC_FACE_COURIER = 0,
    PC_FACE_HELVETICA = 4,
    PC_FACE_TIMES = 8,
    PC_FACE_SYMBOL = 12,
    PC_FACE_DINGBATS = 13,
    PC_FACE_NONE = 14
} pc_face;

typedef struct {
    uint16_t first, count; /* in pc_face_characters, where they are sorted, and in pc_face_widths */
    uint16_t ascent, descent;
} pc_face_metrics;

extern const pc_face_metrics pc_faces[];
extern const uint16_t pc_face_characters[], pc_face_widths[];

/* ---- Adobe's character collections, and their CMaps. ---- */

typedef struct {
    char ordering[8];
    uint32_t first, count; /* in pc_cid_spellings */
} pc_collection;

extern const uint32_t pc_collection_count;
extern const pc_collection pc_collections[];
extern const uint32_t pc_cid_spellings[], pc_cid_sequences[];

/* A code fits if each of its bytes lies between those of `low` and `high`. */
typedef struct {
    uint32_t low, high;
    uint32_t length;
} pc_codespace;

typedef enum { PC_CODES_LEGACY, PC_CODES_UTF8, PC_CODES_UTF16, PC_CODES_UTF32 } pc_code_form;

typedef struct {
    char name[28];
    uint32_t first_range, range_count;
    uint16_t first_codespace;
    uint8_t codespace_count;
    uint8_t base;       /* 0, or 1 + the index of the CMap that has the codes which this one does not list */
    uint8_t collection; /* 0, or 1 + an index into pc_collections */
    uint8_t form;       /* a pc_code_form; the ranges of a Unicode CMap hold characters instead of codes */
    uint8_t vertical;
} pc_predefined_cmap;

extern const uint32_t pc_predefined_cmap_count;
extern const pc_predefined_cmap pc_predefined_cmaps[]; /* sorted by name */
extern const pc_codespace pc_predefined_codespaces[];
extern const uint32_t pc_cid_range_starts[]; /* sorted within a CMap */
extern const uint32_t pc_cid_range_values[]; /* (length - 1) << 16 | first CID */

#endif
