#include "color/calculator.h"

#include "color/function.h"
#include "syntax/lexer.h"

enum {
    STACK_SIZE = 100,     /* as the specification asks */
    MOST_STEPS = 1 << 14, /* real tint transforms take a few hundred */
    DEEPEST_BLOCK = 64,
    WORK_PER_STEP = 8
};

/* clang-format off */
typedef enum {
    ABS, CEILING, COS, CVI, CVR, FLOOR, LN, LOG, NEG, NOT, ROUND, SIN, SQRT, TRUNCATE,         /* one operand */
    ADD, AND, ATAN, BITSHIFT, DIV, EQ, EXP, GE, GT, IDIV, LE, LT, MOD, MUL, NE, OR, SUB, XOR,  /* two operands */
    COPY, DUP, EXCH, INDEX, POP, ROLL, PUSH_FALSE, PUSH_TRUE,
    PUSH, JUMP, JUMP_UNLESS
} operation;

static const char OPERATOR_NAMES[PUSH][9] = {
    "abs", "ceiling", "cos", "cvi", "cvr", "floor", "ln", "log", "neg", "not", "round", "sin", "sqrt", "truncate",
    "add", "and", "atan", "bitshift", "div", "eq", "exp", "ge", "gt", "idiv", "le", "lt", "mod", "mul", "ne", "or",
    "sub", "xor",
    "copy", "dup", "exch", "index", "pop", "roll", "false", "true"};
/* clang-format on */

/* With every bit set for truth, one `not`, `and`, `or` and `xor` serve both booleans and integers. */
static const double TRUTH = -1;
static const double RADIANS_PER_DEGREE = PC_PI / 180;

typedef struct {
    operation operation;
    double operand; /* the number to push, or the later step to jump to */
} step;

struct pc_program {
    pc_budget *budget;
    const step *steps;
    size_t count;
};

/* ---- Compiling. ---- */

typedef struct {
    pc_budget *budget;
    pc_lexer lexer;
    PC_VECTOR(step) steps;
} compiler;

static bool emit(compiler *state, operation what, double operand) {
    return state->steps.count < MOST_STEPS && pc_vector_push(state->budget, &state->steps, (step){what, operand});
}

static bool emit_operator(compiler *state, const pc_token *token) {
    for (operation what = ABS; what < PUSH; what++)
        if (pc_token_is(token, PC_TOKEN_KEYWORD, OPERATOR_NAMES[what])) return emit(state, what, 0);
    return false;
}

static bool compile_block(compiler *state, int depth);

/* Reads the rest of `{ ... } if` or `{ ... } { ... } ifelse`. */
static bool compile_condition(compiler *state, int depth) {
    size_t jump = state->steps.count;
    if (depth > DEEPEST_BLOCK || !emit(state, JUMP_UNLESS, 0) || !compile_block(state, depth)) return false;
    pc_token token;
    pc_lexer_next(&state->lexer, &token);
    bool has_else = pc_token_is(&token, PC_TOKEN_KEYWORD, "{");
    if (has_else) {
        state->steps.items[jump].operand = (double)state->steps.count + 1;
        jump = state->steps.count;
        if (!emit(state, JUMP, 0) || !compile_block(state, depth)) return false;
        pc_lexer_next(&state->lexer, &token);
    }
    state->steps.items[jump].operand = (double)state->steps.count;
    return pc_token_is(&token, PC_TOKEN_KEYWORD, has_else ? "ifelse" : "if");
}

/* Reads up to the closing brace. */
static bool compile_block(compiler *state, int depth) {
    for (pc_token token;;) {
        pc_token_type type = pc_lexer_next(&state->lexer, &token);
        if (pc_token_is(&token, PC_TOKEN_KEYWORD, "}")) return true;
        bool compiled = type == PC_TOKEN_INTEGER || type == PC_TOKEN_REAL ? emit(state, PUSH, token.number)
                        : pc_token_is(&token, PC_TOKEN_KEYWORD, "{")      ? compile_condition(state, depth + 1)
                                                                          : emit_operator(state, &token);
        if (!compiled) return false;
    }
}

const pc_program *pc_program_compile(pc_arena *arena, pc_bytes source) {
    compiler state = {.budget = arena->budget, .lexer = {source.data, source.data + source.size}};
    pc_token token;
    pc_lexer_next(&state.lexer, &token);
    const step *steps = NULL;
    if (pc_token_is(&token, PC_TOKEN_KEYWORD, "{") && compile_block(&state, 0))
        steps = pc_arena_copy(arena, state.steps.items, state.steps.count * sizeof(step));
    pc_program program = {arena->budget, steps, state.steps.count};
    pc_vector_free(state.budget, &state.steps);
    return steps ? pc_arena_copy(arena, &program, sizeof program) : NULL;
}

/* ---- Running. ---- */

typedef struct {
    double values[STACK_SIZE];
    int64_t count;
} stack;

static void push(stack *operands, double value) {
    if (operands->count < STACK_SIZE) operands->values[operands->count++] = value;
}

static double pop(stack *operands) {
    return operands->count ? operands->values[--operands->count] : 0;
}

static int64_t whole(double value) {
    return (int64_t)pc_clamp(value, INT32_MIN, INT32_MAX);
}

static double unary(operation what, double a) {
    switch (what) {
    case ABS: return fabs(a);
    case CEILING: return ceil(a);
    case COS: return cos(a * RADIANS_PER_DEGREE);
    case FLOOR: return floor(a);
    case LN: return log(a);
    case LOG: return log10(a);
    case NEG: return -a;
    case NOT: return (double)~whole(a);
    case ROUND: return floor(a + 0.5);
    case SIN: return sin(a * RADIANS_PER_DEGREE);
    case SQRT: return sqrt(a);
    case CVI:
    case TRUNCATE: return trunc(a);
    default: return a;
    }
}

static double shift_bits(uint32_t bits, int64_t left) {
    return left <= -32 || left >= 32 ? 0 : (int32_t)(left >= 0 ? bits << left : bits >> -left);
}

static double binary(operation what, double a, double b) {
    switch (what) {
    case ADD: return a + b;
    case AND: return (double)(whole(a) & whole(b));
    case ATAN: return fmod(atan2(a, b) / RADIANS_PER_DEGREE + 360, 360);
    case BITSHIFT: return shift_bits((uint32_t)whole(a), whole(b));
    case DIV: return b != 0 ? a / b : 0;
    case EQ: return a == b ? TRUTH : 0;
    case EXP: return pow(a, b);
    case GE: return a >= b ? TRUTH : 0;
    case GT: return a > b ? TRUTH : 0;
    case IDIV: return whole(b) ? (double)(whole(a) / whole(b)) : 0;
    case LE: return a <= b ? TRUTH : 0;
    case LT: return a < b ? TRUTH : 0;
    case MOD: return whole(b) ? (double)(whole(a) % whole(b)) : 0;
    case MUL: return a * b;
    case NE: return a != b ? TRUTH : 0;
    case OR: return (double)(whole(a) | whole(b));
    case SUB: return a - b;
    default: return (double)(whole(a) ^ whole(b));
    }
}

static void copy_top(stack *operands, int64_t count) {
    if (count > operands->count) return;
    for (int64_t i = 0; i < count; i++) push(operands, operands->values[operands->count - count]);
}

static void roll(stack *operands, int64_t count, int64_t upward) {
    if (count <= 0 || count > operands->count) return;
    double rolled[STACK_SIZE], *top = operands->values + operands->count - count;
    for (int64_t i = 0; i < count; i++) rolled[(i + upward % count + count) % count] = top[i];
    memcpy(top, rolled, (size_t)count * sizeof *top);
}

static void rearrange(stack *operands, operation what) {
    switch (what) {
    case COPY: copy_top(operands, whole(pop(operands))); break;
    case DUP: copy_top(operands, 1); break;
    case EXCH: roll(operands, 2, 1); break;
    case INDEX: {
        int64_t below = whole(pop(operands));
        push(operands, below >= 0 && below < operands->count ? operands->values[operands->count - 1 - below] : 0);
        break;
    }
    case POP: pop(operands); break;
    case ROLL: {
        int64_t upward = whole(pop(operands));
        roll(operands, whole(pop(operands)), upward);
        break;
    }
    default: push(operands, what == PUSH_TRUE ? TRUTH : 0); break;
    }
}

void pc_program_run(const pc_program *program, const double *in, size_t inputs, double *out, size_t outputs) {
    stack operands;
    operands.count = 0;
    for (size_t i = 0; i < inputs; i++) push(&operands, in[i]);
    pc_tick(program->budget, program->count * WORK_PER_STEP);
    for (size_t next = 0; next < program->count;) {
        step current = program->steps[next++];
        if (current.operation <= TRUNCATE) {
            push(&operands, unary(current.operation, pop(&operands)));
        } else if (current.operation <= XOR) {
            double second = pop(&operands);
            push(&operands, binary(current.operation, pop(&operands), second));
        } else if (current.operation < PUSH) {
            rearrange(&operands, current.operation);
        } else if (current.operation == PUSH) {
            push(&operands, current.operand);
        } else if (current.operation == JUMP || pop(&operands) == 0) {
            next = (size_t)current.operand;
        }
    }
    while (outputs--) out[outputs] = pop(&operands);
}
