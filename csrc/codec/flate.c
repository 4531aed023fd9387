/* FlateDecode. A sound stream that is wanted whole goes to inflate.c; zlib takes the starts of streams, and the
 * damaged. The checksum is skipped: writers get it wrong, and it costs time. */
#define ZLIB_CONST
#include <zlib.h>

#include "codec/filters.h"
#include "codec/inflate.h"

enum {
    SLICE = 256 << 10,    /* bytes in or out between two looks at the budget */
    USUAL_RATIO = 6,      /* room for this much output spares most streams a second slice */
    FAST_LOOP_ROOM = 512, /* zlib leaves its fast loop when the output has under 258 bytes of room */
    HEADER_SIZE = 2,
    AT_BLOCK_END = 128, /* in z_stream.data_type */
};

struct pc_inflater {
    pc_inflate_tables tables;
    z_stream stream; /* started when first needed */
};

/* zlib does not say how large a block is when it frees it, so the size goes in front. */
typedef union {
    size_t size;
    double alignment; /* as strict as anything of zlib's */
} block_header;

static void *allocate_for_zlib(void *budget, unsigned count, unsigned item_size) {
    size_t size = sizeof(block_header) + (size_t)count * item_size;
    block_header *header = pc_allocate(budget, size);
    if (!header) return NULL;
    header->size = size;
    return header + 1;
}

static void release_for_zlib(void *budget, void *block) {
    block_header *header = (block_header *)block - 1;
    pc_release(budget, header, header->size);
}

static pc_inflater *new_inflater(pc_budget *budget) {
    pc_inflater *inflater = pc_allocate(budget, sizeof *inflater);
    if (!inflater) return NULL;
    inflater->tables.fixed = false;
    inflater->stream = (z_stream){.zalloc = allocate_for_zlib, .zfree = release_for_zlib, .opaque = budget};
    return inflater;
}

void pc_inflater_free(pc_budget *budget, pc_inflater *inflater) {
    if (!inflater) return;
    inflateEnd(&inflater->stream);
    pc_release(budget, inflater, sizeof *inflater);
}

/* False if the data is damaged, or the call stopped. */
static bool inflate_raw(pc_budget *budget, z_stream *stream, const uint8_t *at, const uint8_t *end, size_t wanted,
                        pc_buffer *out) {
    if ((stream->state ? inflateReset(stream) : inflateInit2(stream, -MAX_WBITS)) != Z_OK)
        return pc_fail(budget, PC_ERROR_NO_MEMORY, "zlib cannot start");
    for (size_t total = 0; total < wanted;) {
        size_t input = PC_MIN((size_t)(end - at), (size_t)SLICE), most = PC_MIN(wanted - total, (size_t)SLICE);
        if (!pc_vector_reserve(budget, out, PC_MIN(input * USUAL_RATIO, most) + FAST_LOOP_ROOM)) return false;
        size_t room = PC_MIN(out->capacity - out->count, most + FAST_LOOP_ROOM);
        stream->next_in = at;
        stream->avail_in = (uInt)input;
        stream->next_out = out->items + out->count;
        stream->avail_out = (uInt)room;
        int result = inflate(stream, Z_FINISH); /* with Z_FINISH, a stream that fits is not copied to the window */
        size_t made = room - stream->avail_out;
        out->count += made;
        total += made;
        at = stream->next_in;
        if (!pc_charge_decoded(budget, made) || !pc_tick(budget, input - stream->avail_in)) return false;
        if (result != Z_OK && result != Z_BUF_ERROR) return result == Z_STREAM_END;
        /* Some writers flush their last block but never mark it as the last. */
        if (at == end && stream->avail_out > 0) return total > 0 && (stream->data_type & AT_BLOCK_END);
    }
    return true;
}

/* RFC 1950, 2.2. */
static bool starts_with_header(const uint8_t *at, const uint8_t *end) {
    return end - at >= HEADER_SIZE && (at[0] & 0x8F) == Z_DEFLATED && (at[0] << 8 | at[1]) % 31 == 0;
}

pc_decode_outcome pc_decode_flate(pc_budget *budget, pc_inflater **inflater, pc_bytes in, size_t wanted,
                                  pc_buffer *out) {
    if (in.size == 0) return PC_DECODE_INTACT;
    const uint8_t *at = in.data, *end = at + in.size;
    while (at < end && (*at == '\r' || *at == '\n' || *at == ' ')) at++;
    if (at == end) return PC_DECODE_INTACT;
    if (!*inflater && !(*inflater = new_inflater(budget))) return PC_DECODE_DAMAGED;
    z_stream *stream = &(*inflater)->stream;
    if (starts_with_header(at, end)) {
        at += HEADER_SIZE;
        if (wanted == SIZE_MAX && pc_inflate_whole(budget, &(*inflater)->tables, at, end, out)) return PC_DECODE_INTACT;
        return !pc_stopped(budget) && inflate_raw(budget, stream, at, end, wanted, out) ? PC_DECODE_INTACT
                                                                                        : PC_DECODE_DAMAGED;
    }

    /* The header is either wrong or left out. */
    size_t start = out->count;
    if (in.size > HEADER_SIZE && inflate_raw(budget, stream, in.data + HEADER_SIZE, end, wanted, out) &&
        out->count > start && (size_t)(end - stream->next_in) < in.size / 2)
        return PC_DECODE_REPAIRED;
    out->count = start;
    bool whole = inflate_raw(budget, stream, in.data, end, wanted, out) && out->count > start;
    return whole ? PC_DECODE_REPAIRED : PC_DECODE_DAMAGED;
}
