/* Hands objects and streams to Python. */
#include "api/writer.h"

enum { BATCH_BYTES = 64 << 10 }; /* hundreds of objects: enough to make a call's own cost vanish */

static void write_object(pc_writer *to, uint32_t number, const pc_object *object) {
    size_t first = to->pending.count;
    pc_write_bytes(to, &number, sizeof number);
    pc_write_value(to, object, true);
    /* Reverses the new references, so that the first is popped first: readers walk depth first. */
    for (size_t last = to->pending.count; first + 1 < last; first++, last--) {
        uint32_t swapped = to->pending.items[first];
        to->pending.items[first] = to->pending.items[last - 1];
        to->pending.items[last - 1] = swapped;
    }
}

static const pc_object *find_start(pc_file *file, pc_graph_start start, uint32_t which) {
    pc_page_source page;
    switch (start) {
    case PC_START_PAGE: return pc_file_page(file, which, &page) ? page.dict : NULL;
    case PC_START_CATALOG: return pc_file_catalog(file);
    case PC_START_TRAILER: return pc_file_trailer(file);
    default: return pc_file_object(file, which);
    }
}

static pc_status finish(pc_document *doc, pc_bytes *result) {
    *result = (pc_bytes){doc->output.items, doc->output.count};
    return doc->budget.status;
}

pc_status pc_graph_read(pc_document *doc, double seconds, pc_graph_start start, uint32_t which, const char *follow,
                        pc_bytes *objects) {
    if (!pc_engine_begin(doc, seconds)) return doc->budget.status;
    pc_writer to = {.budget = &doc->budget, .out = &doc->output, .follow = follow};
    pc_map written = {0};
    write_object(&to, 0, find_start(doc->file, start, which));
    while (*follow && to.pending.count && to.out->count < BATCH_BYTES && pc_tick(to.budget, 1)) {
        uint32_t number = to.pending.items[--to.pending.count];
        if (!pc_map_get(&written, number) && pc_map_put(to.budget, &written, number, &to))
            write_object(&to, number, pc_file_object(doc->file, number));
    }
    pc_vector_free(to.budget, &to.pending);
    pc_map_free(to.budget, &written);
    return finish(doc, objects);
}

pc_status pc_graph_read_stream(pc_document *doc, double seconds, uint32_t number, pc_bytes *data) {
    if (pc_engine_begin(doc, seconds) && !pc_stream_read(doc->file, pc_file_object(doc->file, number), &doc->output))
        pc_fail(&doc->budget, PC_ERROR_FORMAT, "the stream in object %u cannot be decoded", number);
    return finish(doc, data);
}

pc_status pc_graph_page_numbers(pc_document *doc, double seconds, pc_bytes *numbers) {
    if (!pc_engine_begin(doc, seconds)) return doc->budget.status;
    for (uint32_t i = 0; i < pc_file_page_count(doc->file) && pc_tick(&doc->budget, sizeof i); i++) {
        uint32_t number = pc_file_page_object(doc->file, i);
        pc_buffer_append(&doc->budget, &doc->output, &number, sizeof number);
    }
    return finish(doc, numbers);
}
