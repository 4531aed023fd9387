/* Where fonts live, and the streams that they share. Private to this folder. */
#ifndef PC_FONT_STORE_H
#define PC_FONT_STORE_H

#include "base/map.h"
#include "font/cmap.h"
#include "font/program.h"

/* Everything in a store is dropped at once. */
typedef struct {
    pc_file *file;
    pc_budget *budget;
    pc_buffer *scratch; /* for one stream at a time */
    pc_arena arena;
    pc_texts texts;
    pc_map fonts; /* by object number or, for a direct dictionary, by address */
    pc_map cmaps; /* by object number, as are the next three */
    pc_map programs;
    pc_map glyph_maps;
    pc_map outlines;   /* the bytes of the programs that heights.c has read */
    pc_map long_codes; /* the glyphs of codes of three or four bytes, by the font's serial number and the code */
    uint32_t font_count;
} pc_font_store;

size_t pc_store_size(const pc_font_store *store);
void pc_store_clear(pc_font_store *store);

/* Loads a CMap from a stream or the name of a predefined one; null if `source` is neither. */
const pc_cmap *pc_store_cmap(pc_font_store *store, const pc_object *source);
/* The stream of a descriptor's font program, or null. */
const pc_object *pc_program_stream(pc_file *file, const pc_object *descriptor);
/* Loads a font program. Never null: one that is missing or unreadable maps nothing. */
const pc_program *pc_store_program(pc_font_store *store, const pc_object *stream, bool dingbats);
/* The bytes of a CIDToGIDMap; null if it is no stream. */
const pc_bytes *pc_store_glyph_map(pc_font_store *store, const pc_object *stream);

PC_INLINE pc_bytes pc_name_bytes(const pc_object *name) {
    return (pc_bytes){(const uint8_t *)pc_name(name), pc_type_of(name) == PC_NAME ? name->length : 0};
}

#endif
