#include "image/fax.h"

enum {
    WHITE = 0,
    BLACK = 1,
    LONGEST_CODE = 13,
    TERMINATING_CODES = 64, /* for runs of 0 to 63; each later code makes up a further 64 */
    END_OF_LINE_ZEROS = 11,
    WORK_PER_CODE = 4
};

/* The codes of T.4, tables 2 and 3, in the order of their runs. A 1 in front of each code marks its length. */
static const uint16_t WHITE_CODES[] = {
    0x0135, 0x0047, 0x0017, 0x0018, 0x001B, 0x001C, 0x001E, 0x001F, 0x0033, 0x0034, 0x0027, 0x0028, 0x0048,
    0x0043, 0x0074, 0x0075, 0x006A, 0x006B, 0x00A7, 0x008C, 0x0088, 0x0097, 0x0083, 0x0084, 0x00A8, 0x00AB,
    0x0093, 0x00A4, 0x0098, 0x0102, 0x0103, 0x011A, 0x011B, 0x0112, 0x0113, 0x0114, 0x0115, 0x0116, 0x0117,
    0x0128, 0x0129, 0x012A, 0x012B, 0x012C, 0x012D, 0x0104, 0x0105, 0x010A, 0x010B, 0x0152, 0x0153, 0x0154,
    0x0155, 0x0124, 0x0125, 0x0158, 0x0159, 0x015A, 0x015B, 0x014A, 0x014B, 0x0132, 0x0133, 0x0134, 0x003B,
    0x0032, 0x0057, 0x00B7, 0x0136, 0x0137, 0x0164, 0x0165, 0x0168, 0x0167, 0x02CC, 0x02CD, 0x02D2, 0x02D3,
    0x02D4, 0x02D5, 0x02D6, 0x02D7, 0x02D8, 0x02D9, 0x02DA, 0x02DB, 0x0298, 0x0299, 0x029A, 0x0058, 0x029B};
static const uint16_t BLACK_CODES[] = {
    0x0437, 0x000A, 0x0007, 0x0006, 0x000B, 0x0013, 0x0012, 0x0023, 0x0045, 0x0044, 0x0084, 0x0085, 0x0087,
    0x0104, 0x0107, 0x0218, 0x0417, 0x0418, 0x0408, 0x0867, 0x0868, 0x086C, 0x0837, 0x0828, 0x0817, 0x0818,
    0x10CA, 0x10CB, 0x10CC, 0x10CD, 0x1068, 0x1069, 0x106A, 0x106B, 0x10D2, 0x10D3, 0x10D4, 0x10D5, 0x10D6,
    0x10D7, 0x106C, 0x106D, 0x10DA, 0x10DB, 0x1054, 0x1055, 0x1056, 0x1057, 0x1064, 0x1065, 0x1052, 0x1053,
    0x1024, 0x1037, 0x1038, 0x1027, 0x1028, 0x1058, 0x1059, 0x102B, 0x102C, 0x105A, 0x1066, 0x1067, 0x040F,
    0x10C8, 0x10C9, 0x105B, 0x1033, 0x1034, 0x1035, 0x206C, 0x206D, 0x204A, 0x204B, 0x204C, 0x204D, 0x2072,
    0x2073, 0x2074, 0x2075, 0x2076, 0x2077, 0x2052, 0x2053, 0x2054, 0x2055, 0x205A, 0x205B, 0x2064, 0x2065};
static const uint16_t LONG_RUN_CODES[] = {0x0808, 0x080C, 0x080D, 0x1012, 0x1013, 0x1014, 0x1015,
                                          0x1016, 0x1017, 0x101C, 0x101D, 0x101E, 0x101F};

typedef struct {
    uint16_t run, bits; /* no bits: no code starts like this */
} run_code;

/* The columns at which a row changes colour. Rows start white, so even entries start black runs. */
typedef PC_VECTOR(int64_t) changes;

typedef struct {
    pc_budget *budget;
    pc_bytes data;
    size_t position; /* in bits */
    int64_t columns;
    bool has_line_ends; /* an end-of-line code was seen, so a damaged row need not be the last */
    changes row, above;
    run_code codes[2][1 << LONGEST_CODE]; /* by colour and the next bits */
} decoder;

static void index_codes(run_code *table, const uint16_t *codes, size_t count, size_t first) {
    for (size_t i = 0, place = first; i < count; i++, place++) {
        int bits = (int)pc_highest_bit(codes[i]), spare = LONGEST_CODE - bits;
        size_t run = place < TERMINATING_CODES ? place : (place - TERMINATING_CODES + 1) * TERMINATING_CODES;
        for (int tail = 0; tail < 1 << spare; tail++)
            table[(codes[i] - (1 << bits)) << spare | tail] = (run_code){(uint16_t)run, (uint16_t)bits};
    }
}

/* ---- Bits. Past the end of the data they are zero, which is no code. ---- */

static bool at_end(const decoder *fax) {
    return fax->position / 8 >= fax->data.size;
}

static uint32_t peek(const decoder *fax, unsigned bits) {
    uint32_t window = 0;
    for (size_t byte = fax->position / 8; byte < fax->position / 8 + 4; byte++)
        window = window << 8 | (byte < fax->data.size ? fax->data.data[byte] : 0);
    return window << fax->position % 8 >> (32 - bits);
}

static bool accept(decoder *fax, uint32_t code, unsigned bits) {
    if (peek(fax, bits) != code) return false;
    fax->position += bits;
    return true;
}

/* Moves past an end-of-line code and the zeros that fill up to it, if one comes next. */
static bool skip_end_of_line(decoder *fax) {
    if (at_end(fax) || peek(fax, END_OF_LINE_ZEROS) != 0) return false;
    while (!at_end(fax) && !accept(fax, 1, 1) && pc_tick(fax->budget, 1)) fax->position++;
    return !pc_stopped(fax->budget);
}

/* ---- Rows. Each reader returns false at a code that cannot stand there. ---- */

static bool add_change(decoder *fax, int64_t column) {
    changes *row = &fax->row;
    column = PC_MIN(column, fax->columns);
    if (row->count && column < row->items[row->count - 1]) return false;
    if (row->count && column == row->items[row->count - 1]) {
        row->count--; /* a run of no length */
        return true;
    }
    return pc_vector_push(fax->budget, row, column);
}

static bool read_run(decoder *fax, int64_t *column) {
    run_code code;
    do {
        code = fax->codes[fax->row.count % 2][peek(fax, LONGEST_CODE)];
        if (!code.bits || !pc_tick(fax->budget, WORK_PER_CODE)) return false;
        fax->position += code.bits;
        *column += code.run;
    } while (code.run >= TERMINATING_CODES);
    return add_change(fax, *column);
}

static bool read_row_of_runs(decoder *fax) {
    for (int64_t column = 0; column < fax->columns;)
        if (!read_run(fax, &column)) return false;
    return true;
}

static bool read_vertical_offset(decoder *fax, int *offset) {
    static const struct {
        uint8_t code, bits;
        int8_t offset;
    } modes[] = {{1, 1, 0}, {3, 3, 1}, {2, 3, -1}, {3, 6, 2}, {2, 6, -2}, {3, 7, 3}, {2, 7, -3}};
    for (size_t i = 0; i < PC_COUNT(modes); i++) {
        *offset = modes[i].offset;
        if (accept(fax, modes[i].code, modes[i].bits)) return true;
    }
    return false;
}

static int64_t change_above(const decoder *fax, size_t index) {
    return index < fax->above.count ? fax->above.items[index] : fax->columns;
}

static bool read_row_from_above(decoder *fax) {
    size_t next = 0; /* the first change above that lies right of `column` */
    for (int64_t column = -1; column < fax->columns;) {
        if (!pc_tick(fax->budget, WORK_PER_CODE)) return false;
        while (change_above(fax, next) <= column) next++;
        size_t opposite = next + (next + fax->row.count) % 2; /* T.4 calls it b1 */
        int offset;
        if (read_vertical_offset(fax, &offset)) {
            int64_t change = change_above(fax, opposite) + offset;
            if (change < PC_MAX(column, 0) || !add_change(fax, change)) return false;
            column = change;
        } else if (accept(fax, 1, 3)) { /* horizontal mode */
            column = PC_MAX(column, 0);
            if (!read_run(fax, &column) || !read_run(fax, &column)) return false;
        } else if (accept(fax, 1, 4)) { /* pass mode */
            column = change_above(fax, opposite + 1);
        } else {
            return false;
        }
    }
    return true;
}

/* Moves to the row's first code, and says how the row is coded. False at the end of the image. */
static bool start_row(decoder *fax, const pc_fax_options *options, bool *from_above) {
    /* Where rows start with an end-of-line code, it is that code's end which is aligned. */
    if (options->byte_aligned && !fax->has_line_ends) fax->position += -fax->position & 7;
    fax->has_line_ends |= skip_end_of_line(fax);
    *from_above = options->k < 0;
    if (options->k > 0) {
        *from_above = peek(fax, 1) == 0;
        fax->position++;
    }
    return peek(fax, END_OF_LINE_ZEROS) != 0;
}

static void write_row(const decoder *fax, bool black_is_1, uint8_t *bytes, size_t size) {
    memset(bytes, black_is_1 ? 0 : 0xFF, size);
    for (size_t i = 0; i < fax->row.count; i += 2) {
        int64_t end = i + 1 < fax->row.count ? fax->row.items[i + 1] : fax->columns;
        for (int64_t column = fax->row.items[i]; column < end; column++) bytes[column / 8] ^= 0x80 >> column % 8;
    }
}

static void read_rows(decoder *fax, const pc_fax_options *options, pc_buffer *out) {
    size_t size = ((size_t)options->columns + 7) / 8;
    bool from_above;
    for (uint32_t count = 0; count < options->rows && start_row(fax, options, &from_above); count++) {
        if (!(from_above ? read_row_from_above(fax) : read_row_of_runs(fax))) {
            pc_warn_lost(fax->budget, "damaged_image", "an image's fax data is damaged");
            if (!fax->has_line_ends) return;
            fax->row.count -= fax->row.count % 2; /* the rest of the row stays white */
            while (peek(fax, END_OF_LINE_ZEROS) != 0 && pc_tick(fax->budget, 1)) fax->position++;
        }
        if (!pc_charge_decoded(fax->budget, size) || !pc_vector_reserve(fax->budget, out, size)) return;
        write_row(fax, options->black_is_1, out->items + out->count, size);
        out->count += size;
        changes finished = fax->row;
        fax->row = fax->above;
        fax->row.count = 0;
        fax->above = finished;
    }
}

void pc_fax_decode(pc_budget *budget, pc_bytes data, const pc_fax_options *options, pc_buffer *out) {
    decoder *fax = pc_allocate_zeroed(budget, sizeof *fax);
    if (!fax) return;
    fax->budget = budget;
    fax->data = data;
    fax->columns = options->columns;
    for (int color = WHITE; color <= BLACK; color++) {
        index_codes(fax->codes[color], color == WHITE ? WHITE_CODES : BLACK_CODES, PC_COUNT(WHITE_CODES), 0);
        index_codes(fax->codes[color], LONG_RUN_CODES, PC_COUNT(LONG_RUN_CODES), PC_COUNT(WHITE_CODES));
    }
    read_rows(fax, options, out);
    pc_vector_free(budget, &fax->row);
    pc_vector_free(budget, &fax->above);
    pc_release(budget, fax, sizeof *fax);
}
