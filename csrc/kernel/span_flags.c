#include "kernel/span_flags.h"

#include "base/platform.h"

/* A superscript or subscript is smaller than its line, and off its baseline by more than this many ems. */
static const float LARGEST_SCRIPT = 0.92f, LEAST_RAISE = 0.15f, LEAST_DROP = 0.08f;
enum { MOST_SYMBOLS = 80 }; /* that a font of bullets shows on a page */
enum { FIRST_CJK_LEAD_BYTE = 0xE3, FIRST_PUNCTUATION_LEAD_BYTE = 0xE2 };

/* True if the text has CJK characters, whose fonts have a fixed pitch without being code. */
static bool has_cjk(const uint8_t *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (text[i] >= FIRST_CJK_LEAD_BYTE) return true;
    return false;
}

bool pc_has_letter(const uint8_t *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        if ((unsigned)((text[i] | 0x20) - 'a') < 26 ||
            (text[i] > 0xC2 && text[i] != FIRST_PUNCTUATION_LEAD_BYTE && text[i] != 0xEF))
            return true;
    return false;
}

unsigned pc_span_flags(const pc_page_content *content, const pc_piece *span, const pc_segment *segment,
                       const pc_segment *main) {
    const pc_page_font *font = &content->fonts[span->style.font];
    uint32_t drawn = span->style.flags;
    unsigned flags = (font->bold_source || drawn & PC_STYLE_PAINTED_BOLD ? PC_STYLE_FLAG_BOLD : 0) |
                     (font->italic ? PC_STYLE_FLAG_ITALIC : 0) |
                     (drawn & PC_STYLE_STRIKEOUT ? PC_STYLE_FLAG_STRUCK : 0) |
                     (drawn & PC_STYLE_UNDERLINE ? PC_STYLE_FLAG_UNDERLINED : 0) |
                     (drawn & PC_STYLE_ARTIFACT ? PC_STYLE_FLAG_ARTIFACT : 0);
    if (drawn & PC_STYLE_HIDDEN) return 0;                              /* a scan's text layer knows nothing of fonts */
    if (span->style.confidence >= 0) return flags & PC_STYLE_FLAG_BOLD; /* our own OCR measures the weight */
    if (font->fixed_pitch && !has_cjk(content->text + span->text.start, span->text.length)) flags |= PC_STYLE_FLAG_CODE;
    if (drawn & (PC_STYLE_RAISED | PC_STYLE_LOWERED)) {
        flags |= !(drawn & PC_STYLE_LOWERED)  ? PC_STYLE_FLAG_RAISED
                 : !(drawn & PC_STYLE_RAISED) ? PC_STYLE_FLAG_LOWERED
                                              : 0;
    } else if (span->style.size < LARGEST_SCRIPT * main->style.size) {
        float shift = (span->baseline_shift + main->baseline - segment->baseline) / main->style.size;
        flags |= shift > LEAST_RAISE ? PC_STYLE_FLAG_RAISED : shift < -LEAST_DROP ? PC_STYLE_FLAG_LOWERED : 0;
    }
    return flags;
}

const pc_segment *pc_main_segment(const pc_page_content *content, const int32_t *flow, size_t count, size_t *length) {
    const pc_segment *main = NULL;
    for (*length = 0; *length < count && (size_t)flow[*length] < content->segments_count; ++*length) {
        const pc_segment *segment = &content->segments[flow[*length]];
        if (!main || segment->text.length > main->text.length) main = segment;
    }
    return main;
}

bool pc_opens_with_symbol(const pc_page_content *content, const int32_t *ids, size_t count) {
    const pc_segment *segment = &content->segments[ids[0]];
    if (!segment->spans.length ||
        (segment->spans.length == 1 && (count == 1 || !content->segments[ids[1]].spans.length)))
        return false;
    const pc_piece *first = &content->spans[segment->spans.start];
    const pc_piece *next =
        segment->spans.length > 1 ? first + 1 : &content->spans[content->segments[ids[1]].spans.start];
    const uint8_t *text = content->text + first->text.start;
    uint32_t length = *text >= 0xF0 ? 4 : *text >= 0xE0 ? 3 : *text >= 0xC0 ? 2 : 1;
    if (first->text.length != length + (segment->spans.length > 1) ||
        (first->text.length > length && text[length] != ' '))
        return false;
    const pc_page_font *font = &content->fonts[first->style.font];
    return first->style.font != next->style.font && !font->italic && !font->fixed_pitch &&
           font->shown <= MOST_SYMBOLS && (uint8_t)(*text - '0') > 9 && !first->baseline_shift == !next->baseline_shift;
}
