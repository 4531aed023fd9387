/* Asks the engine for everything that it can tell of a document. Shared by the fuzzers and by the test that fails each
 * allocation in turn. */
#ifndef FUZZ_READING_H
#define FUZZ_READING_H

#include <stdbool.h>

#include "pdfcore.h"

typedef struct {
    pc_document *doc;
    double seconds;       /* for each call */
    pc_status status;     /* of the first call that was stopped by anything but damage */
    uint64_t digest;      /* of all results. Making it touches each byte, so that a sanitizer sees a wrong range. */
    uint32_t taken_pages; /* by the callback of pc_pages_read */
} reading;

/* Notes a call's outcome, and returns whether it has a result. */
bool reading_succeeded(reading *r, pc_status status);
void reading_digest(reading *r, const void *data, size_t size);

/* For pc_document_new, with the reading as the context. */
extern const pc_callbacks READING_CALLBACKS;

void read_page(reading *r, uint32_t index, const pc_page_request *request);
/* The symbols of a page, and then the page with some of them folded: once interpreted, and once from the drawing that
 * was kept. Aborts if the two differ. */
void read_formulas(reading *r, uint32_t index);
/* Reads a page cropped, and without some of its characters, paths and images. */
void read_part(reading *r, uint32_t index);
void read_image(reading *r, pc_image_source source);
/* An object, and its data if it is a stream. */
void read_object(reading *r, uint32_t number);
/* The first pages with all their parts, the first objects, the outline and the links. */
void read_document(reading *r, uint32_t page_count);

/* Runs the layout's kernels over the page, as pdfcore/layout would. Aborts if they lose or repeat a segment. */
void find_tables(const pc_page_content *content);
void lay_out(const pc_page_content *content);

enum {
    EVERY_PART = PC_READ_SEGMENTS | PC_READ_WORDS | PC_READ_SPANS | PC_READ_CHARS | PC_READ_SHAPES | PC_READ_COLORS |
    PC_READ_PATHS
};

#endif
