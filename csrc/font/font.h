/* Fonts as the interpreter sees them: codes in; widths and text out. */
#ifndef PC_FONT_FONT_H
#define PC_FONT_FONT_H

#include "document/document.h"

/* A glyph's text is one uint32: a value in the low 24 bits, and flags. The value is a Unicode scalar that is fit to
 * print: never a surrogate, a control code (tab and line ends become a space) or a Latin or Arabic ligature form. */
enum {
    PC_TEXT_VALUE = 0xFFFFFF,
    PC_TEXT_MANY = 1 << 24,      /* the value is for pc_font_text: no character, or several */
    PC_TEXT_RECOVERED = 1 << 25, /* found in the font program, as neither ToUnicode nor the encoding had it */
    PC_TEXT_UNMAPPED = 1 << 26,  /* nothing says what the code means; the value is U+FFFD */
    PC_TEXT_PENDING = 1 << 27,   /* only in `simple`: not looked up yet */
    PC_TEXT_GUESSED = 1 << 28,   /* with PC_TEXT_RECOVERED: guessed from the font's numbering and widths */
    PC_TEXT_RAISED = 1 << 29,    /* a superior figure or sign, which has the value of the ordinary one */
    PC_TEXT_LOWERED = 1 << 30
};

typedef struct {
    float advance; /* in font sizes, rightwards; downwards in a vertical font */
    uint32_t text;
} pc_font_glyph;

/* How far a glyph's outline reaches, in ems above the baseline. Both are 0 if it is blank or could not be read. */
typedef struct {
    float bottom, top;
} pc_heights;

typedef enum { PC_BOLD_NO, PC_BOLD_NAME, PC_BOLD_FLAGS, PC_BOLD_WEIGHT } pc_bold_source;

typedef struct pc_font_mapping pc_font_mapping;

typedef struct {
    const char *name;      /* BaseFont as written, without a subset's prefix; "" if there is none */
    float ascent, descent; /* in ems, both positive, and plausible whatever the file says */
    float em;              /* the em in font sizes: 1, except in a Type 3 font with a scale of its own */
    float space_width;     /* in font sizes; 0 if the font has no space */
    uint16_t weight;       /* 100 to 900 */
    pc_bold_source bold_source;
    bool italic, fixed_pitch;
    bool advance_known;    /* false if the widths are a guess */
    bool vertical;         /* the writing mode */
    bool upside_down;      /* a Type 3 font whose glyphs stand on their heads in text space */
    bool may_show_gbk;     /* a simple font that only names a Chinese system font; see pc_is_gbk */
    pc_font_glyph *simple; /* 256 entries; null in a composite font */
    pc_font_glyph **known; /* of a composite font: the glyphs seen so far, by first byte and then second */
    pc_font_mapping *mapping;
    float stated_ascent, stated_descent; /* these four as in pc_page_font */
    uint8_t face;
    bool serif;
} pc_font;

/* The fonts of a document, cached by object number. They hold no pointer to an object beyond the running call. */
typedef struct pc_fonts pc_fonts;

pc_fonts *pc_fonts_new(pc_file *file);
void pc_fonts_free(pc_fonts *fonts);
/* Called between calls. May drop every font, to bound memory. */
void pc_fonts_begin(pc_fonts *fonts);

/* Loads a font, or finds it in the cache. `entry` is its dictionary or a reference to it, not yet resolved. A missing
 * or hopeless font, null included, gives a stand-in. Within a call the same entry gives the same font, at the cost of a
 * hash lookup. Null only if the call stopped. */
pc_font *pc_fonts_get(pc_fonts *fonts, const pc_object *entry);

/* Fills in the text of font->simple[code], and returns it. */
uint32_t pc_font_look_up(pc_fonts *fonts, pc_font *font, uint8_t code);
/* True if what a font with `may_show_gbk` shows is Chinese in GBK, and not Latin text. It may end inside a code. */
bool pc_is_gbk(pc_bytes shown);
/* Reads one code of a composite font, or of GBK in a simple one, from `at`, which is before `end`. Returns its length
 * in bytes, at least 1. */
size_t pc_font_next(pc_fonts *fonts, pc_font *font, const uint8_t *at, const uint8_t *end, pc_font_glyph *glyph);
/* The characters, in logical order, of a text with PC_TEXT_MANY. Valid until the next call into this module. */
const uint32_t *pc_font_text(const pc_font *font, uint32_t text, size_t *count);

/* The heights of a code's glyph in text space, whichever way up it stands there. */
pc_heights pc_font_heights(pc_font *font, uint32_t code);
/* The name that a simple font gives the glyph of a code; empty if it has none. */
pc_bytes pc_font_glyph_name(pc_font *font, uint32_t code);

/* Appends the characters of a text string (ISO 32000-2, 7.9.2.2), such as ActualText, made fit to print. */
typedef PC_VECTOR(uint32_t) pc_characters;
bool pc_decode_text_string(pc_budget *budget, const pc_object *string, pc_characters *out);
/* The same for the bytes of a string or stream. With `keeps_lines`, each line end becomes a line feed. */
bool pc_decode_text(pc_budget *budget, pc_bytes text, bool keeps_lines, pc_characters *out);

#endif
