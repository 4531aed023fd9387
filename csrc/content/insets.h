/* Insets: text that stands for something that no font draws, such as a check box, or a picture with ActualText. They
 * wait until the page is drawn, and then join the line of text beside them. */
#ifndef PC_CONTENT_INSETS_H
#define PC_CONTENT_INSETS_H

#include "content/content.h"

enum { PC_EMPTY_CHECK_BOX = 0x2610, PC_TICKED_CHECK_BOX = 0x2611 };

typedef struct {
    pc_box box;            /* empty for ActualText that has no place of its own */
    const pc_object *text; /* the ActualText; null for a check box */
    uint32_t next_show;    /* the show operator that was drawn after it */
    int32_t mcid;
    bool artifact, annotating, ticked;
} pc_inset;

/* Where a piece of text stands on the page turned back by `angle`, a multiple of 90. */
typedef struct {
    float left, right, baseline, size;
    uint16_t angle;
    int64_t font; /* in the drawing's fonts, or -1 */
} pc_inset_place;

/* insets.c */
void pc_place_insets(pc_interpreter *in);

/* placed.c */
void pc_place_inset(pc_interpreter *in, const pc_inset *inset, pc_inset_place place, const uint32_t *characters,
                    size_t count);
/* Writes in->characters into a box of the page, upright, at a size that fits. A line feed starts a line. */
void pc_place_in_box(pc_interpreter *in, pc_box box, bool wraps);

#endif
