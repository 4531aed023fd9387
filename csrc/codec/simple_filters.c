/* ASCIIHexDecode, ASCII85Decode and RunLengthDecode (ISO 32000-2, 7.4.2, 7.4.3 and 7.4.5). */
#include "codec/filters.h"

static bool is_white(uint8_t byte) {
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t' || byte == '\f' || byte == '\0';
}

PC_INLINE bool emit(pc_budget *budget, pc_buffer *out, const uint8_t *bytes, size_t count) {
    return pc_charge_decoded(budget, count) && pc_buffer_append(budget, out, bytes, count);
}

static int hex_digit(uint8_t byte) {
    if (byte >= '0' && byte <= '9') return byte - '0';
    uint8_t lower = byte | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

pc_decode_outcome pc_decode_ascii_hex(pc_budget *budget, pc_bytes in, pc_buffer *out) {
    pc_decode_outcome outcome = PC_DECODE_INTACT;
    bool half = false;
    for (size_t i = 0; i < in.size && in.data[i] != '>' && pc_tick(budget, 1); i++) {
        int digit = hex_digit(in.data[i]);
        if (digit < 0) {
            if (!is_white(in.data[i])) outcome = PC_DECODE_DAMAGED;
            continue;
        }
        if (half)
            out->items[out->count - 1] |= (uint8_t)digit;
        else if (!emit(budget, out, &(uint8_t){(uint8_t)(digit << 4)}, 1))
            break;
        half = !half;
    }
    return outcome;
}

/* A group of `digits` base-85 digits, five unless it is the last, stands for one byte fewer. */
static void emit_group(pc_budget *budget, pc_buffer *out, uint32_t value, unsigned digits) {
    for (unsigned i = digits; i < 5; i++) value = value * 85 + 84;
    uint8_t bytes[4] = {(uint8_t)(value >> 24), (uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value};
    emit(budget, out, bytes, digits - 1);
}

pc_decode_outcome pc_decode_ascii85(pc_budget *budget, pc_bytes in, pc_buffer *out) {
    pc_decode_outcome outcome = PC_DECODE_INTACT;
    uint32_t value = 0;
    unsigned digits = 0;
    bool postscript_opener = in.size > 2 && memcmp(in.data, "<~", 2) == 0;
    for (size_t i = postscript_opener ? 2 : 0; i < in.size && in.data[i] != '~' && pc_tick(budget, 1); i++) {
        uint8_t byte = in.data[i];
        if (byte >= '!' && byte <= 'u') {
            value = value * 85 + (uint32_t)(byte - '!');
            if (++digits < 5) continue;
            emit_group(budget, out, value, digits);
            value = digits = 0;
        } else if (byte == 'z' && digits == 0) {
            emit_group(budget, out, 0, 5);
        } else if (!is_white(byte)) {
            outcome = PC_DECODE_DAMAGED;
        }
    }
    if (digits > 1) emit_group(budget, out, value, digits);
    return digits == 1 ? PC_DECODE_DAMAGED : outcome;
}

pc_decode_outcome pc_decode_run_length(pc_budget *budget, pc_bytes in, pc_buffer *out) {
    enum { END_OF_DATA = 128 };
    for (size_t i = 0; i < in.size && in.data[i] != END_OF_DATA;) {
        size_t code = in.data[i++], left = in.size - i;
        if (code < END_OF_DATA) {
            if (!emit(budget, out, in.data + i, PC_MIN(code + 1, left)) || left <= code) return PC_DECODE_DAMAGED;
            i += code + 1;
        } else {
            size_t count = 257 - code;
            if (!left || !pc_charge_decoded(budget, count) || !pc_vector_reserve(budget, out, count))
                return PC_DECODE_DAMAGED;
            memset(out->items + out->count, in.data[i++], count);
            out->count += count;
        }
    }
    return PC_DECODE_INTACT;
}
