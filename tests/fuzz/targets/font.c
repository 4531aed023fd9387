/* The input is a font program, embedded in fonts that say nothing else about their codes. */
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const object objects[] = {
        PLAIN("<< /Type /Page /Parent 2 0 R /Contents 4 0 R /Resources << /Font <<"
              " /A << /Subtype /Type1 /FontDescriptor 5 0 R >> /B << /Subtype /TrueType /FontDescriptor 5 0 R >>"
              " /C << /Subtype /Type0 /Encoding /Identity-H"
              " /DescendantFonts [<< /Subtype /CIDFontType2 /FontDescriptor 5 0 R >>] >> >> >> >>"),
        STREAM("", TEXT("BT 9 700 Td /A 9 Tf <000102032041617FFF> Tj /B 9 Tf <000102032041617FFF> Tj"
                        " /C 9 Tf <000000010002000300240100FFFF> Tj")),
        PLAIN("<< /Flags 4 /FontFile2 6 0 R >>"),
        STREAM("", ((pc_bytes){data, size})),
    };
    read_built_file(objects, PC_COUNT(objects), read_whole_page);
    return 0;
}
