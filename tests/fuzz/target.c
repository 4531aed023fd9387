#include "target.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* No timeout, so that every run can be repeated, and so that work which these do not bound shows as a hang. */
static const pc_limits LIMITS = {.max_memory = 32 << 20,
                                 .max_decoded_bytes = 512 << 10,
                                 .max_depth = 64,
                                 .max_objects = 100000,
                                 .max_glyphs = 20000};

uint32_t open_file(reading *r, pc_bytes file) {
    pc_input input = {.fd = -1, .data = file.data, .size = file.size, .passwords = "secret", .password_count = 1};
    *r = (reading){.doc = pc_document_new(&LIMITS, &READING_CALLBACKS, (uintptr_t)r), .seconds = -1};
    return pc_document_open(r->doc, r->seconds, &input) == PC_OK ? pc_document_report(r->doc)->info.page_count : 0;
}

static void write_object(FILE *file, size_t number, const object *written) {
    fprintf(file, "%zu 0 obj\n", number);
    if (written->data.data) fprintf(file, "<< /Length %zu ", written->data.size);
    fwrite(written->source.data, 1, written->source.size, file);
    if (written->data.data) {
        fputs(" >>\nstream\n", file);
        fwrite(written->data.data, 1, written->data.size, file);
        fputs("\nendstream", file);
    }
    fputs("\nendobj\n", file);
}

void read_built_file(const object *objects, size_t count, void (*read)(reading *)) {
    const object tree[] = {
        PLAIN("<< /Type /Catalog /Pages 2 0 R /OCProperties << /D << /OFF [2 0 R] >> >> >>"),
        PLAIN("<< /Type /Pages /Kids [3 0 R] /Count 1 /MediaBox [0 0 612 792] >>"),
    };
    size_t total = PC_COUNT(tree) + count, size;
    long offsets[total + 1];
    char *bytes;
    FILE *file = open_memstream(&bytes, &size);
    fputs("%PDF-1.7\n", file);
    for (size_t i = 0; i < total; i++) {
        offsets[i] = ftell(file);
        write_object(file, i + 1, i < PC_COUNT(tree) ? &tree[i] : &objects[i - PC_COUNT(tree)]);
    }
    offsets[total] = ftell(file);
    fprintf(file, "xref\n0 %zu\n0000000000 65535 f \n", total + 1);
    for (size_t i = 0; i < total; i++) fprintf(file, "%010ld 00000 n \n", offsets[i]);
    fprintf(file, "trailer\n<< /Size %zu /Root 1 0 R >>\nstartxref\n%ld\n%%%%EOF\n", total + 1, offsets[total]);
    fclose(file);

    reading r;
    if (open_file(&r, (pc_bytes){(const uint8_t *)bytes, size})) read(&r);
    pc_document_free(r.doc);
    free(bytes);
}

void read_whole_page(reading *r) {
    read_page(r, 0, &(pc_page_request){.parts = EVERY_PART, .word_margin = 0.14f});
    read_formulas(r, 0);
}

pc_bytes take_line(pc_bytes *input) {
    const uint8_t *end = memchr(input->data, '\n', input->size);
    pc_bytes line = {input->data, end ? (size_t)(end - input->data) : input->size};
    size_t taken = line.size + (end != NULL);
    *input = (pc_bytes){input->data + taken, input->size - taken};
    return line;
}
