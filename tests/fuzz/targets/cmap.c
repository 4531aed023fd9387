/* The input's first line is the codes to show, and the rest a CMap: both a font's encoding and its ToUnicode. */
#include <stdio.h>

#include "target.h"

enum { MOST_CODE_BYTES = 64 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    pc_bytes cmap = {data, size}, codes = take_line(&cmap);
    char digits[2 * MOST_CODE_BYTES + 1] = "", content[4 * sizeof digits];
    for (size_t i = 0; i < codes.size && i < MOST_CODE_BYTES; i++) sprintf(digits + 2 * i, "%02x", codes.data[i]);
    int length =
        sprintf(content, "BT 9 700 Td /A 9 Tf <%s> Tj /B 9 Tf <%s> Tj /C 9 Tf <%s> Tj", digits, digits, digits);
    const object objects[] = {
        PLAIN("<< /Type /Page /Parent 2 0 R /Contents 4 0 R /Resources << /Font <<"
              " /A << /Subtype /Type0 /Encoding 5 0 R /DescendantFonts [6 0 R] >>"
              " /B << /Subtype /Type0 /Encoding 5 0 R /ToUnicode 5 0 R /DescendantFonts [6 0 R] >>"
              " /C << /Subtype /TrueType /ToUnicode 5 0 R >> >> >> >>"),
        STREAM("", ((pc_bytes){(const uint8_t *)content, (size_t)length})),
        STREAM("", cmap),
        PLAIN("<< /Subtype /CIDFontType0 /W [1 [500 600] 9 99 700] /W2 [1 [-500 1 2]]"
              " /CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) >> >>"),
    };
    read_built_file(objects, PC_COUNT(objects), read_whole_page);
    return 0;
}
