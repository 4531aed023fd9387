/* Turns the segments of a page into the items that the other kernels work on. */
#include "kernel/layout.h"

/* The body of a line in ems, from the top of its capitals to a little below its baseline. */
static const float BODY_ABOVE = 0.7f, BODY_BELOW = 0.1f;

bool pc_make_items(const pc_segment *segments, size_t count, pc_item *items) {
    float leftward = 0;
    for (size_t i = 0; i < count; i++)
        leftward += (segments[i].right - segments[i].left) * (segments[i].right_to_left ? 1 : -1);
    bool mirrored = leftward > 0;
    for (size_t i = 0; i < count; i++) {
        const pc_segment *segment = &segments[i];
        items[i] = (pc_item){.left = mirrored ? -segment->right : segment->left,
                             .right = mirrored ? -segment->left : segment->right,
                             .top = segment->baseline - BODY_ABOVE * segment->style.size,
                             .bottom = segment->baseline + BODY_BELOW * segment->style.size,
                             .baseline = segment->baseline,
                             .size = segment->style.size,
                             .id = (int32_t)i,
                             .drawn = (int32_t)segment->drawn,
                             .words = segment->word_count,
                             .against = segment->right_to_left && !mirrored,
                             .from_ocr = segment->style.confidence >= 0};
    }
    return mirrored;
}
