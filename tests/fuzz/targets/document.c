/* The input is a whole file. */
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    reading r;
    uint32_t page_count = open_file(&r, (pc_bytes){data, size});
    if (page_count) read_document(&r, page_count);
    pc_document_free(r.doc);
    return 0;
}
