/* What a form field shows (ISO 32000-2, 12.7). Each function takes the field's widget. */
#ifndef PC_CONTENT_FIELDS_H
#define PC_CONTENT_FIELDS_H

#include "content/content.h"

typedef enum { PC_NO_BOX, PC_BOX_EMPTY, PC_BOX_TICKED } pc_box_state;

/* True if the form asks the viewer to make new appearances from the values. */
bool pc_needs_appearances(pc_file *file);
/* The state of a check box or radio button; PC_NO_BOX for any other field, or if the file does not tell. */
pc_box_state pc_read_box_state(pc_file *file, const pc_object *widget);
/* Appends to in->characters what a viewer would write into the field. Returns true if that may take several lines. */
bool pc_read_field_value(pc_interpreter *in, const pc_object *widget);
/* Appends a text string or text stream to in->characters. */
void pc_add_value(pc_interpreter *in, const pc_object *value, bool keeps_lines);

#endif
