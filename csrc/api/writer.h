/* Writes objects for Python, in the form that pdfcore.h describes. */
#ifndef PC_API_WRITER_H
#define PC_API_WRITER_H

#include "api/engine.h"

typedef struct {
    pc_budget *budget;
    pc_buffer *out;
    const char *follow;          /* as for pc_graph_read; null to follow nothing */
    PC_VECTOR(uint32_t) pending; /* object numbers that followed keys lead to */
} pc_writer;

void pc_write_bytes(pc_writer *to, const void *data, size_t size);
void pc_write_counted(pc_writer *to, pc_tag tag, uint32_t count);
/* Writes a value. If `followed`, also adds it to `pending` if it is a reference, or its items if an array of them. */
void pc_write_value(pc_writer *to, const pc_object *value, bool followed);

#endif
