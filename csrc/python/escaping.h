/* Writes text so that it reads the same after a Markdown parser. */
#ifndef PC_PYTHON_ESCAPING_H
#define PC_PYTHON_ESCAPING_H

#include "python/strings.h"

/* The signs that may be markup inside a line, as the bits of a set. The first five are so only in pairs. */
enum {
    PC_MARKUP_STAR = 1,
    PC_MARKUP_UNDERSCORE = 2,
    PC_MARKUP_TILDE = 4,
    PC_MARKUP_BACKTICK = 8,
    PC_MARKUP_ANGLE = 16,
    PC_MARKUP_BRACKET = 32,
    PC_MARKUP_OTHER = 64, /* a backslash, a dollar sign or an ampersand */
    PC_MARKUP_SIGNS = 127,
    PC_MARKUP_LINE_END = 128,
    PC_MARKUP_SLASH = 256 /* which any web address has */
};

/* Returns the set of the signs that the text has. */
unsigned pc_markup_signs(pc_utf8 text);

/* For anywhere but the start of a line, or a cell. The text may be a piece of a paragraph, so anything may stand beyond
 * its ends. The `harmless` signs stay as they are. A dollar sign never does, as renderers differ on what opens a
 * formula. */
void pc_put_escaped(pc_buffer *out, pc_utf8 text, unsigned harmless);
/* For the whole text of a paragraph or a cell, in which a sign without its pair is no markup. */
void pc_put_paragraph(pc_buffer *out, pc_utf8 text);
/* For between the brackets of a link or an image, on one line. */
void pc_put_label(pc_buffer *out, pc_utf8 text);
/* Keeps a line of inline Markdown from starting a heading, list, quotation, rule, fence or table. */
void pc_put_line(pc_buffer *out, pc_utf8 line);
/* Whether pc_put_line may change the line. */
bool pc_may_start_block(pc_utf8 line);

/* An address as the destination of a link. */
void pc_put_target(pc_buffer *out, pc_utf8 address);
/* What follows the label of a link or an image. */
void pc_put_destination(pc_buffer *out, pc_utf8 address);
/* Returns the end of the web address that starts the text, or null. */
const uint8_t *pc_address_end(pc_utf8 text);
/* A link that shows its own address. */
void pc_put_address(pc_buffer *out, pc_utf8 address);
/* Escapes a "!" at the end of what was written from `start` on, which would make an image of the link that follows. */
void pc_prepare_link(pc_buffer *out, size_t start);
/* Like pc_put_escaped, with web addresses as links. */
void pc_put_linked(pc_buffer *out, pc_utf8 text, unsigned harmless);

/* inline.c: writes a sequence of runs. Unless they are `is_whole`, other text will join them in one paragraph.
 * `safe_link` gives the address of a run if that may become a link. */
void pc_put_runs(pc_buffer *out, PyObject *runs, bool is_whole, PyObject *run_type, PyObject *safe_link);

#endif
