/* From a stream object to its bytes: where they end, then decryption, then each filter in turn. */
#include "document/file.h"

enum {
    MOST_FILTERS = 12,       /* real streams have three at most */
    END_MARGIN = 48,         /* for the white space after the data, and the keyword */
    SHORT_STREAM = 64 << 10, /* is fetched together with its end, in one read */
    LARGEST_IDLE_STAGE = 1 << 20,
};

typedef enum { FLATE, LZW, ASCII_85, ASCII_HEX, RUN_LENGTH, CRYPT, IMAGE } filter_kind;

static const struct {
    char name[16], short_name[4];
    filter_kind kind;
} FILTERS[] = {
    {"FlateDecode", "Fl", FLATE},          {"LZWDecode", "LZW", LZW},
    {"ASCII85Decode", "A85", ASCII_85},    {"ASCIIHexDecode", "AHx", ASCII_HEX},
    {"RunLengthDecode", "RL", RUN_LENGTH}, {"Crypt", "", CRYPT},
    {"DCTDecode", "DCT", IMAGE},           {"JPXDecode", "", IMAGE},
    {"CCITTFaxDecode", "CCF", IMAGE},      {"JBIG2Decode", "", IMAGE},
};

typedef struct {
    filter_kind kind;
    bool early_change;
    pc_predictor predictor;
} filter;

/* A stream's filters and their parameters. They are read before the data, since fetching an object ends a view of the
 * file. */
typedef struct {
    filter filters[MOST_FILTERS];
    size_t count;
    const char *crypt_filter; /* null unless the stream names its own */
    pc_image_filter left;
} filter_chain;

static filter read_filter(pc_file *file, filter_kind kind, const pc_object *parameters) {
    if (!parameters || (kind != FLATE && kind != LZW)) return (filter){kind, true, {.kind = 1}};
    return (filter){kind,
                    pc_integer(pc_get(file, parameters, "EarlyChange"), 1) != 0,
                    {pc_integer(pc_get(file, parameters, "Predictor"), 1),
                     pc_integer(pc_get(file, parameters, "Colors"), 1),
                     pc_integer(pc_get(file, parameters, "BitsPerComponent"), 8),
                     pc_integer(pc_get(file, parameters, "Columns"), 1)}};
}

static size_t find_filter(const char *name) {
    size_t i = 0;
    while (i < PC_COUNT(FILTERS) && strcmp(name, FILTERS[i].name) && (!*name || strcmp(name, FILTERS[i].short_name)))
        i++;
    return i;
}

/* In an inline image the short key wins (8.9.7). In a stream it is a last resort, as F there names a file. */
static const pc_object *get_either(pc_file *file, const pc_object *dict, const char *key, const char *short_key) {
    bool is_inline = pc_type_of(dict) == PC_DICT;
    const pc_object *value = pc_get(file, dict, is_inline ? short_key : key);
    return value ? value : pc_get(file, dict, is_inline ? key : short_key);
}

/* A lone value stands for an array of one. */
static const pc_object *item_of(pc_file *file, const pc_object *list, size_t index) {
    return pc_type_of(list) == PC_ARRAY ? pc_at(file, list, index) : list;
}

static bool read_filter_chain(pc_file *file, const pc_object *dict, filter_chain *out) {
    out->count = 0;
    out->crypt_filter = NULL;
    out->left = (pc_image_filter){0};
    const pc_object *names = get_either(file, dict, "Filter", "F");
    size_t count = pc_type_of(names) == PC_NAME ? 1 : pc_array_length(names);
    if (count > MOST_FILTERS) {
        pc_warn_lost(file->budget, "filter_unsupported", "a stream has more than %d filters", MOST_FILTERS);
        return false;
    }
    const pc_object *all_parameters = count ? get_either(file, dict, "DecodeParms", "DP") : NULL;
    for (size_t i = 0; i < count && !out->left.name; i++) {
        const pc_object *name = item_of(file, names, i), *parameters = pc_dict_of(item_of(file, all_parameters, i));
        size_t known = find_filter(pc_name(name));
        if (known == PC_COUNT(FILTERS)) {
            pc_warn_lost(file->budget, "filter_unsupported", "a stream has the unknown filter /%.40s", pc_name(name));
            return false;
        }
        if (FILTERS[known].kind == IMAGE)
            out->left = (pc_image_filter){FILTERS[known].name, parameters};
        else if (FILTERS[known].kind == CRYPT)
            out->crypt_filter = pc_name(pc_get(file, parameters, "Name"));
        else
            out->filters[out->count++] = read_filter(file, FILTERS[known].kind, parameters);
    }
    return !pc_stopped(file->budget);
}

static pc_decode_outcome run_filter(pc_file *file, const filter *step, pc_bytes in, size_t wanted, pc_buffer *out) {
    pc_budget *budget = file->budget;
    switch (step->kind) {
    case ASCII_85: return pc_decode_ascii85(budget, in, out);
    case ASCII_HEX: return pc_decode_ascii_hex(budget, in, out);
    case RUN_LENGTH: return pc_decode_run_length(budget, in, out);
    default: break;
    }
    size_t start = out->count;
    if (step->predictor.kind > 1) wanted = SIZE_MAX;
    pc_decode_outcome decoded = step->kind == FLATE ? pc_decode_flate(budget, &file->inflater, in, wanted, out)
                                                    : pc_decode_lzw(budget, in, step->early_change, wanted, out);
    pc_decode_outcome predicted = pc_undo_predictor(budget, &step->predictor, out, start);
    return PC_MAX(decoded, predicted);
}

/* Runs the data through each filter in turn. `data` may lie in file->stages[1]. */
static pc_decode_outcome run_filters(pc_file *file, const filter_chain *steps, pc_bytes data, size_t wanted,
                                     pc_buffer *out) {
    pc_decode_outcome worst = PC_DECODE_INTACT;
    size_t copied = PC_MIN(data.size, wanted);
    if (steps->count == 0 && pc_charge_decoded(file->budget, copied))
        pc_buffer_append(file->budget, out, data.data, copied);
    for (size_t i = 0; i < steps->count && !pc_stopped(file->budget); i++) {
        bool last = i + 1 == steps->count;
        pc_buffer *target = last ? out : &file->stages[i % 2];
        if (!last) target->count = 0;
        pc_decode_outcome outcome = run_filter(file, &steps->filters[i], data, last ? wanted : SIZE_MAX, target);
        worst = PC_MAX(worst, outcome);
        data = (pc_bytes){target->items, target->count};
    }
    for (size_t i = 0; i < PC_COUNT(file->stages); i++)
        if (file->stages[i].capacity > LARGEST_IDLE_STAGE) pc_vector_free(file->budget, &file->stages[i]);
    return worst;
}

static bool ends_stream(const uint8_t *at, const uint8_t *end) {
    return pc_starts_with(at, end, "endstream") || pc_starts_with(at, end, "endobj");
}

bool pc_stream_length_fits(pc_file *file, uint64_t offset, int64_t length) {
    if (length < 0) return false;
    pc_bytes view = pc_source_view(&file->source, offset + (uint64_t)length, END_MARGIN);
    const uint8_t *at = view.data, *end = at + PC_MIN(view.size, (size_t)END_MARGIN);
    while (at < end && pc_is_space(*at)) at++;
    return ends_stream(at, end);
}

uint64_t pc_find_stream_end(pc_file *file, uint64_t offset) {
    pc_source *source = &file->source;
    for (; (offset = pc_source_find(source, offset, source->size, "end")) < source->size; offset++) {
        pc_bytes view = pc_source_view(source, offset, strlen("endstream"));
        if (ends_stream(view.data, view.data + view.size)) break;
    }
    return offset;
}

/* The length of a stream that states a wrong one. */
static uint64_t measure(pc_file *file, const pc_stream *stream, int64_t stated) {
    uint64_t end = pc_find_stream_end(file, stream->offset), length = end - stream->offset;
    if (end == file->source.size) {
        if (stated >= 0 && (uint64_t)stated <= length) return (uint64_t)stated;
        pc_warn_lost(file->budget, "stream_cut_off", "the file ends inside stream %u", stream->number);
        return length;
    }
    pc_warn(file->budget, "stream_length_wrong", "a stream states a wrong length; it was read up to its end");
    pc_bytes tail = pc_source_view(&file->source, end - 2, 2);
    if (tail.size < 2) return 0;
    uint64_t line_end = memcmp(tail.data, "\r\n", 2) == 0 ? 2 : tail.data[1] == '\n' || tail.data[1] == '\r';
    return length - PC_MIN(length, line_end);
}

static pc_bytes view_data(pc_file *file, const pc_stream *stream) {
    int64_t stated = pc_integer(pc_get(file, &stream->dict, "Length"), -1);
    uint64_t length = (uint64_t)stated;
    if (length <= SHORT_STREAM) pc_source_view(&file->source, stream->offset, length + END_MARGIN);
    if (!pc_stream_length_fits(file, stream->offset, stated)) length = measure(file, stream, stated);
    pc_bytes view = pc_source_view(&file->source, stream->offset, length);
    return (pc_bytes){view.data, (size_t)PC_MIN((uint64_t)view.size, length)};
}

/* Decrypts and decodes a stream. If `left` is null, a stream with an image filter is refused. */
static bool read_stream(pc_file *file, const pc_object *object, size_t wanted, pc_buffer *out, pc_image_filter *left) {
    filter_chain steps;
    if (pc_type_of(object) != PC_STREAM || !read_filter_chain(file, object, &steps)) return false;
    const pc_stream *stream = object->stream;
    if (left) {
        *left = steps.left;
    } else if (steps.left.name) {
        pc_warn_lost(file->budget, "filter_unsupported", "stream %u is no image, but has the filter /%s",
                     stream->number, steps.left.name);
        return false;
    }
    pc_cipher cipher = file->security.encrypted ? pc_stream_cipher(file, object, steps.crypt_filter) : PC_CIPHER_NONE;
    pc_bytes data = view_data(file, stream);
    if (cipher != PC_CIPHER_NONE) {
        pc_buffer *plain = &file->stages[1];
        plain->count = 0;
        if (!pc_buffer_append(file->budget, plain, data.data, data.size)) return false;
        data = (pc_bytes){plain->items, pc_decrypt_stream(file, cipher, stream, plain->items, plain->count)};
    }
    pc_decode_outcome outcome = run_filters(file, &steps, data, wanted, out);
    if (outcome == PC_DECODE_DAMAGED)
        pc_warn_lost(file->budget, "stream_damaged", "stream %u is damaged and cannot be decoded in full",
                     stream->number);
    if (outcome == PC_DECODE_REPAIRED)
        pc_warn(file->budget, "stream_header_wrong", "a compressed stream lacks a proper header; it was read without");
    return !pc_stopped(file->budget);
}

bool pc_stream_read(pc_file *file, const pc_object *stream, pc_buffer *out) {
    return read_stream(file, stream, SIZE_MAX, out, NULL);
}

bool pc_stream_read_start(pc_file *file, const pc_object *stream, size_t wanted, pc_buffer *out) {
    return read_stream(file, stream, wanted, out, NULL);
}

bool pc_stream_read_image(pc_file *file, const pc_object *stream, pc_buffer *out, pc_image_filter *left) {
    *left = (pc_image_filter){0};
    return read_stream(file, stream, SIZE_MAX, out, left);
}

bool pc_inline_read_image(pc_file *file, const pc_object *dict, pc_bytes data, pc_buffer *out, pc_image_filter *left) {
    filter_chain steps;
    bool decodable = read_filter_chain(file, dict, &steps);
    *left = steps.left;
    if (decodable && run_filters(file, &steps, data, SIZE_MAX, out) == PC_DECODE_DAMAGED)
        pc_warn_lost(file->budget, "stream_damaged", "an inline image is damaged and cannot be decoded in full");
    return decodable && !pc_stopped(file->budget);
}
