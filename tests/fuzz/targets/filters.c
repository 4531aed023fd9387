/* The input's first line is the entries of a stream's dictionary, and the rest its data. It is read as an image too. */
#include "target.h"

enum { STREAM_NUMBER = 4 };

static void decode(reading *r) {
    read_object(r, STREAM_NUMBER);
    read_image(r, (pc_image_source){.object_number = STREAM_NUMBER});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    pc_bytes coded = {data, size}, entries = take_line(&coded);
    const object objects[] = {PLAIN("<< /Type /Page /Parent 2 0 R >>"), {entries, coded}};
    read_built_file(objects, PC_COUNT(objects), decode);
    return 0;
}
