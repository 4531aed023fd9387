/* What a page's paint says about its text: what is hidden, what is a watermark, and which shapes stand for characters.
 */
#ifndef PC_INK_INK_H
#define PC_INK_INK_H

#include "content/content.h"

/* Keeps scratch memory from page to page. */
typedef struct pc_scene pc_scene;

pc_scene *pc_scene_new(pc_budget *budget);
void pc_scene_free(pc_scene *scene);
/* Flags the drawing's glyphs and pens. With `adds_glyphs`, bars and marks are read as text too. */
void pc_read_inks(pc_scene *scene, pc_drawing *drawing, const pc_page_frame *frame, bool adds_glyphs);

#endif
