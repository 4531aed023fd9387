/* Creates, opens, cancels and frees a document, and starts each call on it. */
#include <stdlib.h>

#include "api/engine.h"

enum { LARGEST_IDLE_OUTPUT = 1 << 20 }; /* a larger buffer held one image, and is not worth keeping */

pc_document *pc_document_new(const pc_limits *limits, const pc_callbacks *callbacks, uintptr_t context) {
    pc_document *doc = calloc(1, sizeof *doc);
    if (doc) pc_budget_init(&doc->budget, limits, callbacks, context);
    return doc;
}

static bool begin_call(pc_document *doc, double seconds) {
    pc_budget_begin(&doc->budget, seconds);
    if (pc_is_raised(&doc->budget.cancelled)) pc_budget_check(&doc->budget);
    return !pc_stopped(&doc->budget);
}

pc_status pc_document_open(pc_document *doc, double seconds, const pc_input *input) {
    if (!begin_call(doc, seconds)) return doc->budget.status;
    if (doc->file)
        pc_fail(&doc->budget, PC_ERROR_FORMAT, "the document is already open");
    else
        doc->file = pc_file_open(&doc->budget, input, &doc->budget.report.info);
    return doc->budget.status;
}

pc_status pc_document_open_file(pc_document *doc, double seconds, int fd) {
    return pc_document_open(doc, seconds, &(pc_input){.fd = fd});
}

void pc_document_free(pc_document *doc) {
    if (!doc) return;
    pc_destinations_free(&doc->destinations, &doc->budget);
    pc_assembler_free(doc->assembler);
    pc_scene_free(doc->scene);
    pc_free_drawing(&doc->budget, &doc->kept.drawing);
    pc_interpreter_free(doc->interpreter);
    pc_file_close(doc->file);
    pc_vector_free(&doc->budget, &doc->output);
    free(doc);
}

const pc_report *pc_document_report(const pc_document *doc) {
    return &doc->budget.report;
}

void pc_document_cancel(pc_document *doc) {
    pc_set_flag(&doc->budget.cancelled, true);
}

bool pc_engine_begin(pc_document *doc, double seconds) {
    if (doc->file) pc_file_begin(doc->file); /* first, while the budget still tells how the last call ended */
    if (doc->output.capacity > LARGEST_IDLE_OUTPUT) pc_vector_free(&doc->budget, &doc->output);
    doc->output.count = 0;
    if (!begin_call(doc, seconds)) return false;
    if (!doc->file) return pc_fail(&doc->budget, PC_ERROR_FORMAT, "the document is not open");
    return pc_file_is_unchanged(doc->file);
}

pc_status pc_document_check(pc_document *doc, double seconds) {
    pc_engine_begin(doc, seconds);
    return doc->budget.status;
}

pc_status pc_page_get_frame(pc_document *doc, double seconds, uint32_t index, pc_page_frame *frame) {
    pc_page_source page;
    if (pc_engine_begin(doc, seconds) && pc_file_page(doc->file, index, &page)) *frame = page.frame;
    return doc->budget.status;
}
