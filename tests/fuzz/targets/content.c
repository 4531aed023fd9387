/* The input's first line is the content of the form /Form, and the rest is that of the page. */
#include "target.h"

static void read_three_ways(reading *r) {
    static const uint32_t LETTERS[] = {'o', 'c', 'r', 0x5D0, 0x5D1};
    static const pc_placed_text PLACED[] = {{72, 92, 0, 30, 12, 0.9f, false, 0, 3},
                                            {110, 92, 2, 20, 12, 0.5f, true, 3, 2}};
    read_page(r, 0, &(pc_page_request){.parts = PC_READ_SEGMENTS, .word_margin = 0.14f});
    read_whole_page(r);
    read_part(r, 0);
    read_page(r, 0,
              &(pc_page_request){.parts = PC_READ_SEGMENTS | PC_READ_WORDS | PC_READ_NO_HIDDEN_TEXT,
                                 .has_clip = true,
                                 .clip = {0, 0, 300, 400},
                                 .placed = PLACED,
                                 .placed_characters = LETTERS,
                                 .placed_count = PC_COUNT(PLACED)});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    pc_bytes content = {data, size}, form = take_line(&content);
    const object objects[] = {
        PLAIN("<< /Type /Page /Parent 2 0 R /Contents 4 0 R /Resources 5 0 R >>"),
        STREAM("", content),
        PLAIN(
            "<< /Font << /F1 6 0 R /Wide 7 0 R /Down 8 0 R /Drawn 9 0 R >> /XObject << /Form 10 0 R /Image 11 0 R >>"
            " /ExtGState << /State << /Font [6 0 R 9] /LW 3 /ca 0 /D [[3 1] 2] /LC 1 >> >> /Properties << /Off 2 0 R >>"
            " /ColorSpace << /Few [/Indexed /DeviceRGB 1 <FF000000FF00>] /Spot [/Separation /Ink /DeviceCMYK"
            " << /FunctionType 2 /Domain [0 1] /C0 [0 0 0 0] /C1 [0 1 1 0] /N 1 >>] >> >>"),
        PLAIN("<< /Subtype /Type1 /BaseFont /Helvetica /Encoding << /Differences [1 /f_f_i /acute /uni0301 /g7] >> >>"),
        PLAIN("<< /Subtype /Type0 /Encoding /UniJIS-UTF16-H /DescendantFonts [<< /Subtype /CIDFontType0 >>] >>"),
        PLAIN("<< /Subtype /Type0 /Encoding /90ms-RKSJ-V /DescendantFonts [<< /Subtype /CIDFontType0 >>] >>"),
        PLAIN("<< /Subtype /Type3 /FontMatrix [0.01 0 0 -0.01 0 0] /FontBBox [0 0 90 90] /FirstChar 97"
              " /Widths [50 0 -50] /Encoding << /Differences [97 /a /b /c] >> /CharProcs << /a 10 0 R >> >>"),
        STREAM("/Subtype /Form /BBox [0 0 500 700] /Matrix [1 0 0 1 5 5]", form),
        STREAM("/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8", TEXT("x")),
    };
    read_built_file(objects, PC_COUNT(objects), read_three_ways);
    return 0;
}
