/* Inline Markdown as a row of pieces, whose delimiters may still be replaced by HTML. */
#ifndef PC_PYTHON_DELIMITERS_H
#define PC_PYTHON_DELIMITERS_H

#include "python/strings.h"

typedef enum { PC_PIECE_TEXT, PC_PIECE_ITALIC, PC_PIECE_BOLD, PC_PIECE_STRUCK } pc_piece_kind;

typedef struct {
    size_t start;   /* in the text; it ends where the next piece starts */
    size_t partner; /* the other delimiter of its pair */
    pc_piece_kind kind;
    bool is_tag; /* it is to be written as HTML */
} pc_inline_piece;

/* Writes the pieces of `text`, with tags in place of the delimiters that would not work. None is empty, and the first
 * and the last are spaces, which are left out. */
void pc_put_pieces(pc_buffer *out, pc_utf8 text, pc_inline_piece *pieces, size_t count);

#endif
