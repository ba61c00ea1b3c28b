// Each pixel by itself. The last array is the one to fill.

#include "kernels.h"

#define EACH_BYTE(name, result)                                 \
    KERNEL(name) {                                              \
        u8 *first = DATA(0), *second = DATA(1), *out = DATA(2); \
        int size = SIZE(2);                                     \
        VECTORISED for (int k = 0; k < size; k++) {             \
            u8 a = first[k], b = second[k];                     \
            out[k] = result;                                    \
        }                                                       \
        return DONE;                                            \
    }

EACH_BYTE(absdiff, MAX(a, b) - MIN(a, b))
EACH_BYTE(add, __builtin_elementwise_add_sat(a, b))
EACH_BYTE(subtract, __builtin_elementwise_sub_sat(a, b))
EACH_BYTE(minimum, MIN(a, b))
EACH_BYTE(maximum, MAX(a, b))

// `result` is worked out in floats, from `a` and `b`, four at a time.
typedef float Floats __attribute__((vector_size(16)));
#define IN_FLOATS(result)                                                                    \
    u8 *first = DATA(0), *second = DATA(1), *out = DATA(2);                                  \
    for (int k = 0, size = SIZE(2); k < size; k += 16) {                                     \
        v128_t parts[4];                                                                     \
        for (int part = 0; part < 4; part++) {                                               \
            Floats a = widened(first + k + 4 * part), b = widened(second + k + 4 * part);    \
            (void)b;                                                                         \
            parts[part] = rounded(wasm_f32x4_pmin(result, wasm_f32x4_const_splat(256)));     \
        }                                                                                    \
        v128_t bytes = wasm_u8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(parts[0], parts[1]),  \
                                               wasm_i16x8_narrow_i32x4(parts[2], parts[3])); \
        if (k + 16 <= size)                                                                  \
            wasm_v128_store(out + k, bytes);                                                 \
        else                                                                                 \
            __builtin_memcpy(out + k, &bytes, size - k);                                     \
    }                                                                                        \
    return DONE;

KERNEL(weighted) {
    float alpha = REAL(3), beta = REAL(4), gamma = REAL(5);
    IN_FLOATS(a * alpha + (b * beta + gamma))
}

KERNEL(scaled_absolute) {
    float alpha = REAL(3), beta = REAL(4);
    IN_FLOATS(wasm_f32x4_abs(a * alpha + beta))
}

KERNEL(quotient) {
    float scale = REAL(3);
    IN_FLOATS(wasm_v128_and(a * scale / b, b != 0))
}

KERNEL(product) {
    float scale = REAL(3);
    IN_FLOATS(a * scale * b)
}

KERNEL(choose) {
    u8 *in = DATA(0), *out = DATA(1), level = INT(2), if_above = INT(3), otherwise = INT(4);
    int size = SIZE(1);
    VECTORISED for (int k = 0; k < size; k++) out[k] = in[k] > level ? if_above : otherwise;
    return DONE;
}

#define LOOK_UP(name, Value)                                                                             \
    KERNEL(name) {                                                                                       \
        u8 *in = DATA(0);                                                                                \
        Value *table = DATA(1), *out = DATA(2);                                                          \
        int size = SIZE(2);                                                                              \
        _Pragma("clang loop unroll_count(8) vectorize(disable)") for (int k = 0; k < size; k++) out[k] = \
            table[in[k]];                                                                                \
        return DONE;                                                                                     \
    }

LOOK_UP(look_up_bytes, u8)
LOOK_UP(look_up_words, uint32_t)

#define EVERY_THIRD(v, a, b, c)                                                                          \
    wasm_i8x16_shuffle(wasm_i8x16_shuffle(a, b, v, v + 3, v + 6, v + 9, v + 12, v + 15, v + 18, v + 21,  \
                                          v + 24, v + 27, (v + 30) % 32, 0, 0, 0, 0, 0),                 \
                       c, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, v < 2 ? 10 : 16, v + 17, v + 20, v + 23, v + 26, \
                       v + 29)

// Three channels into three planes.
KERNEL(planes) {
    u8 *in = DATA(0), *blue = DATA(1), *green = DATA(2), *red = DATA(3);
    int k = 0, size = SIZE(1);
    for (; k + 16 <= size; k += 16, in += 48) {
        v128_t a = wasm_v128_load(in), b = wasm_v128_load(in + 16), c = wasm_v128_load(in + 32);
        wasm_v128_store(blue + k, EVERY_THIRD(0, a, b, c));
        wasm_v128_store(green + k, EVERY_THIRD(1, a, b, c));
        wasm_v128_store(red + k, EVERY_THIRD(2, a, b, c));
    }
    for (; k < size; k++, in += 3) blue[k] = in[0], green[k] = in[1], red[k] = in[2];
    return DONE;
}

// From three planes, with OpenCV's weights in 15 bits.
KERNEL(grey) {
    u8 *blue = DATA(0), *green = DATA(1), *red = DATA(2), *out = DATA(3);
    int size = SIZE(3);
    VECTORISED for (int k = 0; k < size; k++) out[k] =
        (blue[k] * 3735 + green[k] * 19235 + red[k] * 9798 + 16384) >> 15;
    return DONE;
}

// (in, out, the steps of `in` down and across), so that a turned view needs no copy of its own.
KERNEL(rgba_to_bgr) {
    Picture out = PICTURE(1);
    int down = INT(2), across = INT(3);
    int strip = across == 4 ? out.columns : 64;  // of columns: what a turned strip reads stays in the cache
    for (int left = 0; left < out.columns; left += strip)
        for (int y = 0, count = MIN(strip, out.columns - left); y < out.rows; y++) {
            u8 *in = (u8 *)DATA(0) + y * down + left * across;
            u8 *to = out.pixels + y * out.step + 3 * left, *end = to + 3 * count;
            for (; to + 16 <= end; in += 4 * across, to += 12) {
                v128_t four = wasm_v128_load32_lane(in + across, wasm_v128_load32_zero(in), 1);
                four = wasm_v128_load32_lane(in + 3 * across, wasm_v128_load32_lane(in + 2 * across, four, 2),
                                             3);
                wasm_v128_store(
                    to, wasm_i8x16_shuffle(four, four, 2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, 0, 0, 0, 0));
            }
            for (; to < end; in += across, to += 3) to[0] = in[2], to[1] = in[1], to[2] = in[0];
        }
    return DONE;
}
