/* What a font remembers in order to look its codes up when they are first shown. Private to this folder. */
#ifndef PC_FONT_MAPPING_H
#define PC_FONT_MAPPING_H

#include "font/store.h"

/* How the glyphs seem to be numbered in a font that has no usable ToUnicode, encoding or names. */
typedef enum {
    PC_NUMBERING_UNSEEN,
    PC_NUMBERED_BY_CODE,         /* code 65 is "A" */
    PC_NUMBERED_BY_DECIMAL_NAME, /* /C65 is "A" */
    PC_NUMBERED_BY_HEX_NAME,     /* /G41 is "A" */
    PC_NUMBERED_BY_GLYPH,        /* /g36 or CID 36 is "A", as in most Latin TrueType fonts */
    PC_NUMBERED_AT_RANDOM
} pc_numbering;

/* The number in an unknown glyph name, read as decimal and as hex; 0 for a reading that does not apply. */
typedef struct {
    uint16_t decimal;
    uint8_t hex;
    char initial; /* its first letter */
} pc_name_numbers;

/* True for a name that gives a glyph index: "g42", "glyph42" or "index42". */
static inline bool pc_names_an_index(pc_name_numbers name) {
    return name.initial == 'g' || name.initial == 'i';
}

#define PC_UNKNOWN_GLYPH_NAME UINT32_MAX

typedef struct {
    pc_encoding base;         /* the one that the font dictionary names */
    uint32_t *differences;    /* 256 raw texts, or PC_NAMED_IN_VAIN; null until the encoding is read */
    pc_name_numbers *numbers; /* 256 of them; null if no name has a number */
    pc_heights *heights;      /* 256 of them, with NAN for a top until read; null until one is asked for */
    pc_numbering numbering;
    pc_encoding guessed; /* the encoding that the numbering is of */
    bool truetype, type3, has_widths;
} pc_simple_mapping;

static inline pc_name_numbers pc_numbers_of(const pc_simple_mapping *simple, uint8_t code) {
    return simple->numbers ? simple->numbers[code] : (pc_name_numbers){0};
}

typedef struct {
    pc_ranges ranges;
    const float *listed; /* the advances that the ranges point into */
    float fallback;
} pc_cid_advances;

enum { PC_ONE_BYTE_PAGE = 256 };

typedef struct {
    size_t code_length; /* 0 if codes differ in length */
    uint32_t serial;    /* in its store, from 1 */
    const pc_cmap *encoding;
    const pc_collection *collection; /* null unless the CIDs are those of an Adobe collection */
    const pc_bytes *glyph_map;       /* read with the program; null if CIDs are glyph indexes */
    pc_cid_advances advances;
    pc_numbering numbering;
} pc_composite_mapping;

struct pc_font_mapping {
    pc_font_store *store;
    pc_object entry; /* a reference; or a direct dictionary, and then the font lasts only as long as it does */
    const pc_cmap *to_unicode; /* may be null */
    const pc_program *program; /* null until a code needs it */
    pc_face face;              /* the standard font that this one is, or has the metrics of */
    pc_encoding symbols;       /* the encoding of a well-known symbol font, else PC_ENCODING_NONE */
    uint32_t flags;            /* of the descriptor */
    bool has_chinese_name;     /* that of a system font for Simplified Chinese */
    union {
        pc_simple_mapping simple;
        pc_composite_mapping composite;
    };
};

/* ISO 32000-2, table 121. */
enum {
    PC_FLAG_FIXED_PITCH = 1 << 0,
    PC_FLAG_SERIF = 1 << 1,
    PC_FLAG_SYMBOLIC = 1 << 2,
    PC_FLAG_NONSYMBOLIC = 1 << 5,
    PC_FLAG_ITALIC = 1 << 6,
    PC_FLAG_FORCE_BOLD = 1 << 18
};

#define PC_GLYPH_UNIT 0.001 /* of an em, in all fonts but Type 3 */

static inline const pc_object *pc_font_dict(const pc_font *font) {
    return pc_resolve(font->mapping->store->file, &font->mapping->entry);
}

/* Replaces an absurd advance by half an em, or it would fling its line off the page or make coordinates infinite. */
static inline float pc_plausible_advance(double advance, double em) {
    const double widest = 64; /* in ems: logos and long rules reach a tenth of this */
    return (float)(fabs(advance) <= widest * em ? advance : em / 2);
}

/* ---- mapping.c: the steps that all kinds of font share. ---- */

/* A character's advance in a standard face, in font sizes; 0 if the face lacks it. */
float pc_face_advance(pc_face face, uint32_t character);
/* The dictionary that holds the glyphs: a Type 0 font's descendant, else `dict` itself. */
const pc_object *pc_descendant_of(pc_file *file, const pc_object *dict);
const pc_program *pc_font_program(pc_font *font);
/* A raw text made printable, with the private characters of symbol fonts explained; 0 if nothing is left. */
uint32_t pc_font_printable(pc_font *font, uint32_t raw);
/* The text of a code: that of ToUnicode or else, with its flags, that of `fallback`, which gives 0 for none. */
uint32_t pc_font_decide(pc_font *font, uint32_t code, uint32_t (*fallback)(pc_font *font, uint32_t code));

static inline uint32_t pc_font_recovered(pc_font *font, uint32_t raw) {
    uint32_t text = pc_font_printable(font, raw);
    return text ? text | PC_TEXT_RECOVERED : 0;
}

static inline uint32_t pc_font_guessed(pc_font *font, uint32_t raw) {
    uint32_t text = pc_font_recovered(font, raw);
    return text && raw != ' ' ? text | PC_TEXT_GUESSED : text;
}

/* ---- Each of these fills in its part of a new font, and may leave it incomplete if the call stops. ---- */

/* The name, face, style and heights. */
void pc_style_load(pc_font *font, const pc_object *dict);
void pc_simple_load(pc_font *font, const pc_object *dict);
void pc_composite_load(pc_font *font, const pc_object *dict);
/* Sets a Type 3 font's `em` and `upside_down`, given its mean width in glyph space. Returns the factor from glyph space
 * to font sizes. */
double pc_type3_load(pc_font *font, const pc_object *dict, double mean_width);

/* ---- simple_text.c ---- */

/* The raw text that the font dictionary's encoding, or else the font's own, gives a code. */
uint32_t pc_simple_character(pc_font *font, uint8_t code);
uint32_t pc_simple_text(pc_font *font, uint8_t code);

/* ---- composite.c ---- */

/* The slow path of pc_font_next. */
size_t pc_composite_next(pc_font *font, const uint8_t *at, const uint8_t *end, pc_font_glyph *glyph);
/* The advance that W gives a CID, or 0. */
float pc_listed_advance(const pc_font *font, uint32_t cid);

/* ---- gbk.c ---- */

/* True if nothing but its name says what the codes of a simple font are, and that name is Chinese. */
bool pc_may_show_gbk(const pc_font *font, const pc_object *dict);
/* pc_font_next for such a font. */
size_t pc_gbk_next(pc_font *font, const uint8_t *at, const uint8_t *end, pc_font_glyph *glyph);

/* ---- figures.c: PC_TEXT_RAISED or PC_TEXT_LOWERED for a superior or inferior figure, else 0. ---- */

uint32_t pc_figure_level(pc_font *font, uint32_t code, uint32_t text, float advance);

/* ---- guesses.c: the character that the font's numbering suggests and its widths bear out, or 0. ---- */

uint32_t pc_simple_guess(pc_font *font, uint8_t code);
uint32_t pc_composite_guess(pc_font *font, uint32_t cid);

#endif
