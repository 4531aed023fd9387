#include "color/function.h"

#include "color/calculator.h"

enum {
    SAMPLED = 0,
    EXPONENTIAL = 2,
    STITCHING = 3,
    CALCULATOR = 4,
    DEEPEST_STITCHING = 8,
    MOST_FUNCTIONS = 1024,  /* in one definition: depth alone would not stop parts that each name the next twice */
    MOST_SAMPLES = 1 << 26, /* five inks on a grid of 17 points need a twelfth of this */
    MOST_BLENDED_INPUTS = 8 /* each doubles the samples that a colour mixes; further ones take the nearest sample */
};

typedef struct {
    double low, high;
} interval;

struct pc_function {
    pc_budget *budget;
    int64_t type;
    size_t inputs, outputs;
    const interval *domain; /* for each input */
    const interval *range;  /* for each output; may be null */
    union {
        struct {
            const double *size;              /* grid points for each input */
            const interval *encode, *decode; /* may be null */
            const uint8_t *data;
            unsigned bits;
        } sampled;
        struct {
            const double *start, *end; /* may be null */
            double exponent;
        } exponential;
        struct {
            const pc_function **parts;
            const double *bounds;
            const interval *encode;
            size_t count;
        } stitching;
        const pc_program *program;
    };
};

typedef struct {
    pc_file *file;
    pc_arena *arena;
    size_t functions_left;
} loader;

static const pc_function *load_function(loader *from, const pc_object *dict, size_t inputs, size_t outputs, int depth);

/* ---- Loading. ---- */

static const double *load_numbers(loader *from, const pc_object *dict, const char *key, size_t count) {
    const pc_object *array = pc_get(from->file, dict, key);
    if (pc_array_length(array) < count) return NULL;
    double *numbers = pc_arena_take(from->arena, count * sizeof *numbers);
    return numbers && pc_read_numbers(from->file, array, numbers, count) ? numbers : NULL;
}

static const interval *load_intervals(loader *from, const pc_object *dict, const char *key, size_t count) {
    return (const interval *)load_numbers(from, dict, key, 2 * count);
}

static bool load_sampled(loader *from, const pc_object *stream, pc_function *function) {
    int64_t bits = pc_integer(pc_get(from->file, stream, "BitsPerSample"), 0);
    const double *size = load_numbers(from, stream, "Size", function->inputs);
    if (!size || !function->range || bits < 1 || bits > 32) return false;
    double samples = (double)function->outputs;
    for (size_t i = 0; i < function->inputs; i++) {
        samples *= size[i];
        if (size[i] < 1 || size[i] != floor(size[i]) || samples > MOST_SAMPLES) return false;
    }
    function->sampled.size = size;
    function->sampled.bits = (unsigned)bits;
    function->sampled.encode = load_intervals(from, stream, "Encode", function->inputs);
    function->sampled.decode = load_intervals(from, stream, "Decode", function->outputs);

    size_t wanted = ((size_t)samples * (size_t)bits + 7) / 8;
    pc_buffer data = {0};
    if (pc_stream_read_start(from->file, stream, wanted, &data) && data.count >= wanted)
        function->sampled.data = pc_arena_copy(from->arena, data.items, wanted);
    pc_vector_free(function->budget, &data);
    return function->sampled.data != NULL;
}

static bool load_exponential(loader *from, const pc_object *dict, pc_function *function) {
    function->exponential.start = load_numbers(from, dict, "C0", function->outputs);
    function->exponential.end = load_numbers(from, dict, "C1", function->outputs);
    function->exponential.exponent = pc_number(pc_get(from->file, dict, "N"), 1);
    return function->inputs == 1;
}

static bool load_stitching(loader *from, const pc_object *dict, pc_function *function, int depth) {
    const pc_object *definitions = pc_get(from->file, dict, "Functions");
    size_t count = pc_array_length(definitions);
    if (function->inputs != 1 || count == 0 || count > from->functions_left) return false;
    const pc_function **parts = pc_arena_take(from->arena, count * sizeof *parts);
    function->stitching.parts = parts;
    function->stitching.count = count;
    function->stitching.encode = load_intervals(from, dict, "Encode", count);
    function->stitching.bounds = count > 1 ? load_numbers(from, dict, "Bounds", count - 1) : NULL;
    if (!parts || !function->stitching.encode || (count > 1 && !function->stitching.bounds)) return false;
    for (size_t i = 0; i < count; i++) {
        parts[i] = load_function(from, pc_at(from->file, definitions, i), 1, function->outputs, depth + 1);
        if (!parts[i]) return false;
    }
    return true;
}

static bool load_calculator(loader *from, const pc_object *stream, pc_function *function) {
    pc_buffer source = {0};
    if (pc_stream_read(from->file, stream, &source) && source.count)
        function->program = pc_program_compile(from->arena, (pc_bytes){source.items, source.count});
    pc_vector_free(function->budget, &source);
    return function->program != NULL;
}

static const pc_function *load_function(loader *from, const pc_object *dict, size_t inputs, size_t outputs, int depth) {
    if (!pc_dict_of(dict) || depth > DEEPEST_STITCHING || from->functions_left == 0) return NULL;
    from->functions_left--;
    pc_function *function = pc_arena_zeroed(from->arena, sizeof *function);
    if (!function || !pc_tick(from->arena->budget, sizeof *function)) return NULL;
    function->budget = from->arena->budget;
    function->type = pc_integer(pc_get(from->file, dict, "FunctionType"), -1);
    function->inputs = inputs;
    function->outputs = PC_MAX(outputs, pc_array_length(pc_get(from->file, dict, "Range")) / 2);
    if (function->outputs > PC_MOST_COMPONENTS) return NULL;
    function->domain = load_intervals(from, dict, "Domain", inputs);
    function->range = load_intervals(from, dict, "Range", function->outputs);
    if (!function->domain) return NULL;
    switch (function->type) {
    case SAMPLED: return load_sampled(from, dict, function) ? function : NULL;
    case EXPONENTIAL: return load_exponential(from, dict, function) ? function : NULL;
    case STITCHING: return load_stitching(from, dict, function, depth) ? function : NULL;
    case CALCULATOR: return load_calculator(from, dict, function) ? function : NULL;
    default: return NULL;
    }
}

const pc_function *pc_function_load(pc_file *file, pc_arena *arena, const pc_object *definition, size_t inputs,
                                    size_t outputs) {
    loader from = {file, arena, MOST_FUNCTIONS};
    return load_function(&from, definition, inputs, outputs, 0);
}

/* ---- Evaluation. ---- */

static double rescale(double value, interval from, interval to) {
    return from.low == from.high ? to.low : to.low + (value - from.low) * (to.high - to.low) / (from.high - from.low);
}

static void apply_sampled(const pc_function *function, const double *in, double *out) {
    /* The grid point below the input, and for each input that lies between two, the step to the next. */
    size_t corner = 0, stride = function->outputs, steps[MOST_BLENDED_INPUTS], blended = 0;
    double fractions[MOST_BLENDED_INPUTS];
    for (size_t i = 0; i < function->inputs; i++) {
        interval grid = {0, function->sampled.size[i] - 1};
        const interval *encode = function->sampled.encode;
        double place = pc_clamp(rescale(in[i], function->domain[i], encode ? encode[i] : grid), 0, grid.high);
        if (blended == MOST_BLENDED_INPUTS) place = round(place);
        corner += (size_t)place * stride;
        if (place > floor(place)) {
            steps[blended] = stride;
            fractions[blended++] = place - floor(place);
        }
        stride *= (size_t)function->sampled.size[i];
    }
    pc_tick(function->budget, (function->outputs + blended) << blended);
    for (size_t neighbour = 0; neighbour < (size_t)1 << blended; neighbour++) {
        size_t index = corner;
        double weight = 1;
        for (size_t i = 0; i < blended; i++) {
            index += neighbour >> i & 1 ? steps[i] : 0;
            weight *= neighbour >> i & 1 ? fractions[i] : 1 - fractions[i];
        }
        for (size_t i = 0; i < function->outputs; i++)
            out[i] += weight * pc_sample_at(function->sampled.data, index + i, function->sampled.bits);
    }
    interval stored = {0, ldexp(1, (int)function->sampled.bits) - 1};
    const interval *decode = function->sampled.decode ? function->sampled.decode : function->range;
    for (size_t i = 0; i < function->outputs; i++) out[i] = rescale(out[i], stored, decode[i]);
}

static void apply_exponential(const pc_function *function, double in, double *out) {
    double share = pow(in, function->exponential.exponent);
    for (size_t i = 0; i < function->outputs; i++) {
        double start = function->exponential.start ? function->exponential.start[i] : 0;
        double end = function->exponential.end ? function->exponential.end[i] : 1;
        out[i] = start + share * (end - start);
    }
}

static void apply_stitching(const pc_function *function, double in, double *out) {
    const double *bounds = function->stitching.bounds;
    size_t part = 0, last = function->stitching.count - 1;
    while (part < last && in >= bounds[part]) part++;
    pc_tick(function->budget, part);
    interval covered = {part ? bounds[part - 1] : function->domain->low,
                        part < last ? bounds[part] : function->domain->high};
    float encoded = (float)rescale(in, covered, function->stitching.encode[part]), results[PC_MOST_COMPONENTS] = {0};
    pc_function_apply(function->stitching.parts[part], &encoded, results);
    for (size_t i = 0; i < function->outputs; i++) out[i] = results[i];
}

void pc_function_apply(const pc_function *function, const float *in, float *out) {
    double clipped[PC_MOST_COMPONENTS] = {0}, results[PC_MOST_COMPONENTS] = {0};
    for (size_t i = 0; i < function->inputs; i++)
        clipped[i] = pc_clamp(in[i], function->domain[i].low, function->domain[i].high);
    switch (function->type) {
    case SAMPLED: apply_sampled(function, clipped, results); break;
    case EXPONENTIAL: apply_exponential(function, clipped[0], results); break;
    case STITCHING: apply_stitching(function, clipped[0], results); break;
    default: pc_program_run(function->program, clipped, function->inputs, results, function->outputs); break;
    }
    for (size_t i = 0; i < function->outputs; i++) {
        const interval *range = function->range;
        out[i] = (float)(range ? pc_clamp(results[i], range[i].low, range[i].high) : results[i]);
    }
}
