/* The PNG and TIFF predictors (ISO 32000-2, 7.4.4.4). */
#include <stdlib.h>

#include "codec/filters.h"

enum { TIFF_PREDICTOR = 2, FIRST_PNG_PREDICTOR = 10, MOST_COLORS = 256 };
enum { PNG_NONE, PNG_SUB, PNG_UP, PNG_AVERAGE, PNG_PAETH };

static int paeth(int left, int up, int corner) {
    int to_left = abs(up - corner), to_up = abs(left - corner), to_corner = abs(left + up - 2 * corner);
    return to_left <= to_up && to_left <= to_corner ? left : to_up <= to_corner ? up : corner;
}

/* `row` may overlap `in` from below. `above` is null for the first row. */
static void undo_png_row(uint8_t method, const uint8_t *in, const uint8_t *above, uint8_t *row, size_t size,
                         size_t pixel) {
    if (method == PNG_UP && above) {
        for (size_t i = 0; i < size; i++) row[i] = (uint8_t)(in[i] + above[i]);
    } else if (method == PNG_SUB || (method == PNG_PAETH && !above)) {
        for (size_t i = 0; i < size; i++) row[i] = (uint8_t)(in[i] + (i < pixel ? 0 : row[i - pixel]));
    } else if (method == PNG_AVERAGE) {
        for (size_t i = 0; i < size; i++)
            row[i] = (uint8_t)(in[i] + ((i < pixel ? 0 : row[i - pixel]) + (above ? above[i] : 0)) / 2);
    } else if (method == PNG_PAETH) {
        for (size_t i = 0; i < size; i++)
            row[i] = (uint8_t)(in[i] + (i < pixel ? above[i] : paeth(row[i - pixel], above[i], above[i - pixel])));
    } else {
        memmove(row, in, size);
    }
}

static pc_decode_outcome undo_png(pc_budget *budget, pc_buffer *data, size_t start, size_t row_size, size_t pixel) {
    pc_decode_outcome outcome = PC_DECODE_INTACT;
    const uint8_t *in = data->items + start, *end = data->items + data->count, *above = NULL;
    uint8_t *row = data->items + start;
    while (in < end) {
        uint8_t method = *in++;
        size_t size = PC_MIN(row_size, (size_t)(end - in));
        if (!pc_tick(budget, size)) break;
        if (method > PNG_PAETH && size) outcome = PC_DECODE_DAMAGED;
        undo_png_row(method, in, above, row, size, pixel);
        above = row;
        row += size;
        in += size;
    }
    data->count = (size_t)(row - data->items);
    return outcome;
}

static void undo_tiff_row(uint8_t *row, size_t size, const pc_predictor *predictor) {
    size_t colors = (size_t)predictor->colors, bits = (size_t)predictor->bits;
    if (bits == 8) {
        for (size_t i = colors; i < size; i++) row[i] = (uint8_t)(row[i] + row[i - colors]);
    } else if (bits == 16) {
        for (size_t i = 2 * colors; i + 1 < size; i += 2) {
            const uint8_t *left = row + i - 2 * colors;
            int sum = (row[i] << 8 | row[i + 1]) + (left[0] << 8 | left[1]);
            row[i] = (uint8_t)(sum >> 8);
            row[i + 1] = (uint8_t)sum;
        }
    } else {
        uint64_t end = PC_MIN((uint64_t)size * 8, (uint64_t)predictor->columns * colors * bits);
        unsigned mask = (1u << bits) - 1;
        for (uint64_t at = colors * bits, left = 0; at < end; at += bits, left += bits) {
            unsigned shift = (unsigned)(8 - bits - at % 8);
            unsigned sum = (unsigned)(row[at / 8] >> shift) + (unsigned)(row[left / 8] >> (8 - bits - left % 8));
            row[at / 8] = (uint8_t)((row[at / 8] & ~(mask << shift)) | (sum & mask) << shift);
        }
    }
}

pc_decode_outcome pc_undo_predictor(pc_budget *budget, const pc_predictor *predictor, pc_buffer *data, size_t start) {
    bool png = predictor->kind >= FIRST_PNG_PREDICTOR;
    if (data->count == start || (!png && predictor->kind != TIFF_PREDICTOR)) return PC_DECODE_INTACT;
    int64_t bits = predictor->bits, colors = predictor->colors, columns = predictor->columns;
    if (bits < 1 || bits > 16 || (bits & (bits - 1)) || colors < 1 || colors > MOST_COLORS || columns < 1 ||
        columns > INT32_MAX)
        return PC_DECODE_DAMAGED;
    size_t row_size = (size_t)PC_MIN((uint64_t)(columns * colors * bits + 7) / 8, (uint64_t)data->count);
    if (png) return undo_png(budget, data, start, row_size, (size_t)(colors * bits + 7) / 8);
    for (size_t at = start; at < data->count && pc_tick(budget, row_size); at += row_size)
        undo_tiff_row(data->items + at, PC_MIN(row_size, data->count - at), predictor);
    return PC_DECODE_INTACT;
}
