/* Glyphs to text: segments, and the words, spans and characters in them. */
#ifndef PC_TEXT_TEXT_H
#define PC_TEXT_TEXT_H

#include "content/content.h"

/* Keeps scratch memory from page to page. */
typedef struct pc_assembler pc_assembler;

pc_assembler *pc_assembler_new(pc_budget *budget);
void pc_assembler_free(pc_assembler *assembler);
/* Fills in the segments, words, spans and characters of `content`, which last until the next call. It uses up the
 * drawing's glyphs, and adds to its text. */
void pc_assemble(pc_assembler *assembler, pc_drawing *drawing, const pc_page_request *request,
                 pc_page_content *content);
/* Drops the glyphs of the request's left-out characters from the drawing. */
void pc_leave_out_glyphs(pc_assembler *assembler, pc_drawing *drawing, const pc_page_request *request);
/* Fills in the drawing's symbols, in place of assembling it. */
void pc_list_symbols(pc_assembler *assembler, pc_drawing *drawing);

#endif
