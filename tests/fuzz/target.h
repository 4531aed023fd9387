/* What the fuzz targets share. Each puts its input into a small PDF, so that a parser's results go on to be used as
 * they would be in earnest. */
#ifndef FUZZ_TARGET_H
#define FUZZ_TARGET_H

#include "base/platform.h"
#include "reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Opens a file under tight limits, and returns its number of pages. End with pc_document_free. */
uint32_t open_file(reading *r, pc_bytes file);

typedef struct {
    pc_bytes source; /* of the whole object, or of the entries of a stream's dictionary */
    pc_bytes data;   /* null unless it is a stream */
} object;

#define TEXT(literal) ((pc_bytes){(const uint8_t *)(literal), sizeof(literal) - 1})
#define PLAIN(literal) ((object){.source = TEXT(literal)})
#define STREAM(entries, data) ((object){TEXT(entries), data})

/* Builds a file whose objects are numbered from 3 up, the first being its page, and has `read` read it. */
void read_built_file(const object *objects, size_t count, void (*read)(reading *));
void read_whole_page(reading *r);

/* Cuts the first line off `input`, and returns it. */
pc_bytes take_line(pc_bytes *input);

#endif
