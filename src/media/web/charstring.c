// Type 2 charstrings: the programs that draw a CFF font's glyphs. Hints are skipped.
#include "media/web/outline.h"

#include <math.h>

enum {
    MAX_OPERANDS = 48,
    MAX_CALL_DEPTH = 10,

    HSTEM = 1,
    VSTEM = 3,
    VMOVETO = 4,
    RLINETO = 5,
    HLINETO = 6,
    VLINETO = 7,
    RRCURVETO = 8,
    CALLSUBR = 10,
    RETURN = 11,
    ESCAPE = 12,
    ENDCHAR = 14,
    HSTEMHM = 18,
    HINTMASK = 19,
    CNTRMASK = 20,
    RMOVETO = 21,
    HMOVETO = 22,
    VSTEMHM = 23,
    RCURVELINE = 24,
    RLINECURVE = 25,
    VVCURVETO = 26,
    HHCURVETO = 27,
    CALLGSUBR = 29,
    VHCURVETO = 30,
    HVCURVETO = 31,
    FIXED = 255,
    DOTSECTION = ESCAPE << 8,
    HFLEX = ESCAPE << 8 | 34,
    FLEX = ESCAPE << 8 | 35,
    HFLEX1 = ESCAPE << 8 | 36,
    FLEX1 = ESCAPE << 8 | 37
};

typedef struct machine {
    kn_outline *outline;
    kn_vec2 pen;
    float operands[MAX_OPERANDS];
    size_t count, stem_count;
} machine;

static kn_vec2 advance(machine *it, float x, float y) {
    return it->pen = kn_vec2_add(it->pen, (kn_vec2){ x, y });
}

static void line(machine *it, float x, float y) {
    kn_outline_line(it->outline, advance(it, x, y));
}

static void curve(machine *it, const float d[6]) {
    kn_vec2 first = advance(it, d[0], d[1]);
    kn_vec2 second = advance(it, d[2], d[3]);
    kn_outline_cubic(it->outline, first, second, advance(it, d[4], d[5]));
}

// The glyph's width may come before the operands.
static void move(machine *it, size_t code) {
    float last = it->count ? it->operands[it->count - 1] : 0, x = code == HMOVETO ? last : 0;
    if (code == RMOVETO && it->count > 1) x = it->operands[it->count - 2];
    kn_outline_move(it->outline, advance(it, x, code == HMOVETO ? 0 : last));
}

static void lines_and_curves(machine *it, size_t code) {
    const float *d = it->operands, *end = d + it->count;
    for (; (code == RLINETO && end - d >= 2) || (code == RLINECURVE && end - d >= 8); d += 2)
        line(it, d[0], d[1]);
    for (; end - d >= 6; d += 6)
        curve(it, d);
    if (code == RCURVELINE && end - d >= 2) line(it, d[0], d[1]);
}

static void alternating_lines(machine *it, bool is_horizontal) {
    for (size_t i = 0; i < it->count; i++, is_horizontal = !is_horizontal)
        line(it, is_horizontal ? it->operands[i] : 0, is_horizontal ? 0 : it->operands[i]);
}

static void alternating_curves(machine *it, bool starts_horizontal) {
    for (size_t i = 0; i + 4 <= it->count; i += 4, starts_horizontal = !starts_horizontal) {
        const float *d = &it->operands[i];
        float slant = it->count - i == 5 ? d[4] : 0;
        curve(it, starts_horizontal ? (float[]){ d[0], 0, d[1], d[2], slant, d[3] }
                                    : (float[]){ 0, d[0], d[1], d[2], d[3], slant });
    }
}

static void parallel_curves(machine *it, bool is_horizontal) {
    for (size_t i = it->count % 2; i + 4 <= it->count; i += 4) {
        const float *d = &it->operands[i];
        float slant = i == 1 ? it->operands[0] : 0;
        curve(it, is_horizontal ? (float[]){ d[0], slant, d[1], d[2], d[3], 0 }
                                : (float[]){ slant, d[0], d[1], d[2], 0, d[3] });
    }
}

static void flex(machine *it, size_t code) {
    float *d = it->operands;
    if (code == HFLEX) {
        curve(it, (float[]){ d[0], 0, d[1], d[2], d[3], 0 });
        curve(it, (float[]){ d[4], 0, d[5], -d[2], d[6], 0 });
    } else if (code == HFLEX1) {
        curve(it, (float[]){ d[0], d[1], d[2], d[3], d[4], 0 });
        curve(it, (float[]){ d[5], 0, d[6], d[7], d[8], -(d[1] + d[3] + d[7]) });
    } else {
        float x = d[0] + d[2] + d[4] + d[6] + d[8], y = d[1] + d[3] + d[5] + d[7] + d[9];
        if (code == FLEX1 && fabsf(x) > fabsf(y)) d[11] = -y;
        if (code == FLEX1 && fabsf(x) <= fabsf(y)) d[11] = d[10], d[10] = -x;
        curve(it, d);
        curve(it, d + 6);
    }
}

// Returns the operator's length, with the mask that follows some.
static size_t operate(machine *it, size_t code) {
    switch (code) {
    case HSTEM:
    case VSTEM:
    case HSTEMHM:
    case VSTEMHM:
    case HINTMASK:
    case CNTRMASK: it->stem_count += it->count / 2; break;
    case RMOVETO:
    case HMOVETO:
    case VMOVETO: move(it, code); break;
    case RLINETO:
    case RRCURVETO:
    case RCURVELINE:
    case RLINECURVE: lines_and_curves(it, code); break;
    case HLINETO:
    case VLINETO: alternating_lines(it, code == HLINETO); break;
    case HVCURVETO:
    case VHCURVETO: alternating_curves(it, code == HVCURVETO); break;
    case HHCURVETO:
    case VVCURVETO: parallel_curves(it, code == HHCURVETO); break;
    case HFLEX:
    case FLEX:
    case HFLEX1:
    case FLEX1: flex(it, code); break;
    case DOTSECTION: break;
    default: it->outline->status = KN_ERROR_FORMAT;
    }
    it->count = 0;
    if (code == HINTMASK || code == CNTRMASK) return 1 + (it->stem_count + 7) / 8;
    return code >> 8 ? 2 : 1;
}

// Pushes the operand at the start of `code`, and returns its length: 0 if there is none.
static size_t push(machine *it, kn_span code) {
    int integer = 0;
    bool is_fixed = kn_u8(code, 0) == FIXED;
    size_t length = is_fixed ? 5 : kn_cff_integer(code, 0, &integer);
    if (length && it->count == MAX_OPERANDS) it->outline->status = KN_ERROR_FORMAT;
    if (length && it->count < MAX_OPERANDS)
        it->operands[it->count++] = is_fixed ? (float)(int32_t)kn_u32(code, 1) / 65536 : (float)integer;
    return length;
}

// Subroutines are numbered from a negative bias, so that more of them have short numbers.
static kn_span pop_subroutine(machine *it, kn_span index) {
    size_t count = kn_u16(index, 0);
    int bias = count < 1240 ? 107 : 1131;
    if (count >= 33900) bias = 32768;
    int number = it->count ? (int)it->operands[--it->count] + bias : -1;
    return kn_cff_item(index, (size_t)number);
}

void kn_run_charstring(kn_span code, kn_span local_subroutines, kn_span global_subroutines,
                       kn_outline *outline) {
    machine it = { .outline = outline };
    kn_span callers[MAX_CALL_DEPTH];
    size_t depth = 0;
    while (kn_outline_step(outline)) {
        size_t length = push(&it, code), first = code.size ? kn_u8(code, 0) : RETURN;
        if (length) {
            code = kn_span_from(code, length);
        } else if (first == ENDCHAR) {
            return;
        } else if (first == RETURN && depth) {
            code = callers[--depth];
        } else if ((first == CALLSUBR || first == CALLGSUBR) && depth < MAX_CALL_DEPTH) {
            callers[depth++] = kn_span_from(code, 1);
            code = pop_subroutine(&it, first == CALLSUBR ? local_subroutines : global_subroutines);
            if (!code.size) outline->status = KN_ERROR_FORMAT;
        } else {
            code = kn_span_from(code, operate(&it, first == ESCAPE ? kn_u16(code, 0) : first));
        }
    }
}
