// Pixels of bytes, taken from between others.

#include "kernels.h"

// The mean of each four pixels: (in, out).
KERNEL(halve) {
    Picture in = PICTURE(0), out = PICTURE(1);
    for (int y = 0; y < out.rows; y++) {
        u8 *upper = in.pixels + 2 * y * in.step, *lower = upper + in.step, *row = out.pixels + y * out.step;
        int x = 0, done = in.channels == 1 ? 8 : 6;  // bytes a turn, of the 8 that are written
        v128_t pairs = in.channels == 1
                           ? wasm_u8x16_const(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
                           : wasm_u8x16_const(0, 3, 1, 4, 2, 5, 6, 9, 7, 10, 8, 11, 0, 0, 0, 0);
        for (; x + 8 <= out.step; x += done) {
            v128_t a =
                wasm_u16x8_extadd_pairwise_u8x16(wasm_i8x16_swizzle(wasm_v128_load(upper + 2 * x), pairs));
            v128_t b =
                wasm_u16x8_extadd_pairwise_u8x16(wasm_i8x16_swizzle(wasm_v128_load(lower + 2 * x), pairs));
            v128_t means = wasm_u16x8_shr(wasm_i16x8_add(wasm_i16x8_add(a, b), wasm_u16x8_const_splat(2)), 2);
            wasm_v128_store64_lane(row + x, wasm_u8x16_narrow_i16x8(means, means), 0);
        }
        for (; x < out.step; x++) {
            int left = 2 * x - x % in.channels, right = left + in.channels;
            row[x] = (upper[left] + upper[right] + lower[left] + lower[right] + 2) >> 2;
        }
    }
    return DONE;
}

#define WHOLE 2048  // weights are in OpenCV's 11 bits, so that the rounding is the same
typedef struct {
    int first, second, weight;
} Between;  // the weight is the second's

static inline Between between(int place, int new_length, int length) {
    float old = (place + 0.5) * length / new_length - 0.5;
    int first = __builtin_floorf(old), weight = __builtin_rintf((old - first) * WHOLE);
    return (Between){MAX(0, MIN(first, length - 1)), MAX(0, MIN(first + 1, length - 1)), weight};
}

static void stretch_row(u8 *in, int16_t *out, Between *places, int count) {
    for (int x = 0; x < count; x++) {
        int first = in[places[x].first];
        out[x] = (first * WHOLE + (in[places[x].second] - first) * places[x].weight) >> 4;
    }
}

static inline v128_t high_half_of_product(v128_t a, v128_t b) {
    return wasm_i16x8_shuffle(wasm_i32x4_extmul_low_i16x8(a, b), wasm_i32x4_extmul_high_i16x8(a, b), 1, 3, 5,
                              7, 9, 11, 13, 15);
}

// Linear resizing: (in, out).
KERNEL(stretch) {
    Picture in = PICTURE(0), out = PICTURE(1);
    Between *places = malloc(out.step * sizeof(Between) + 2 * (out.step + 8) * sizeof(int16_t));
    if (!places) return PyErr_NoMemory();
    for (int x = 0; x < out.columns; x++) {
        Between at = between(x, out.columns, in.columns);
        for (int c = 0; c < in.channels; c++)
            places[x * in.channels + c] =
                (Between){at.first * in.channels + c, at.second * in.channels + c, at.weight};
    }
    // An even row of the source is kept in the first, and an odd row in the second.
    int16_t *kept[2] = {(int16_t *)(places + out.step), (int16_t *)(places + out.step) + out.step + 8};
    int held[2] = {-1, -1};
    for (int y = 0; y < out.rows; y++) {
        Between at = between(y, out.rows, in.rows);
        for (int row = at.first; row <= at.second; row++)
            if (held[row % 2] != row)
                stretch_row(in.pixels + (held[row % 2] = row) * in.step, kept[row % 2], places, out.step);
        int16_t *upper = kept[at.first % 2], *lower = kept[at.second % 2];
        v128_t above = wasm_i16x8_splat(WHOLE - at.weight), below = wasm_i16x8_splat(at.weight);
        for (int x = 0; x < out.step; x += 8) {
            v128_t sum = wasm_i16x8_add(high_half_of_product(wasm_v128_load(upper + x), above),
                                        high_half_of_product(wasm_v128_load(lower + x), below));
            v128_t halves = wasm_i16x8_shr(wasm_i16x8_add(sum, wasm_i16x8_const_splat(2)), 2);
            store_as_bytes(out.pixels + y * out.step + x, halves, out.step - x);
        }
    }
    free(places);
    return DONE;
}

static inline v128_t mixed(v128_t a, v128_t b, v128_t share) {
    return wasm_f32x4_add(a, wasm_f32x4_mul(wasm_f32x4_sub(b, a), share));
}

// The colours at four points, as 4 x `channels` bytes. Beyond the edge, the edge goes on.
static inline void sample_four(Picture in, v128_t xs, v128_t ys, u8 *out, int count) {
    v128_t zero = {0}, right = wasm_f32x4_splat(in.columns - 1), bottom = wasm_f32x4_splat(in.rows - 1);
    xs = wasm_f32x4_pmin(wasm_f32x4_pmax(zero, xs), right),
    ys = wasm_f32x4_pmin(wasm_f32x4_pmax(zero, ys), bottom);
    v128_t columns = wasm_f32x4_floor(xs), rows = wasm_f32x4_floor(ys), step = wasm_i32x4_splat(in.step);
    float across[4], down[4];
    int starts[4], drops[4];
    wasm_v128_store(across, wasm_f32x4_sub(xs, columns)), wasm_v128_store(down, wasm_f32x4_sub(ys, rows));
    wasm_v128_store(starts, wasm_i32x4_add(wasm_i32x4_mul(rounded(rows), step),
                                           wasm_i32x4_mul(rounded(columns), wasm_i32x4_splat(in.channels))));
    wasm_v128_store(drops, wasm_v128_and(step, wasm_f32x4_lt(rows, bottom)));
    v128_t colours[4];
    for (int k = 0; k < 4; k++) {
        u8 *upper = in.pixels + starts[k], *lower = upper + drops[k];
        v128_t share = wasm_v128_load32_splat(across + k);
        v128_t above = mixed(widened(upper), widened(upper + in.channels), share);
        v128_t below = mixed(widened(lower), widened(lower + in.channels), share);
        colours[k] = rounded(mixed(above, below, wasm_v128_load32_splat(down + k)));
    }
    v128_t bytes = wasm_u8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(colours[0], colours[1]),
                                           wasm_i16x8_narrow_i32x4(colours[2], colours[3]));
    if (in.channels == 1)
        bytes = wasm_i8x16_shuffle(bytes, bytes, 0, 4, 8, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    else
        bytes = wasm_i8x16_shuffle(bytes, bytes, 0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0);
    if (count * in.channels >= 16)
        wasm_v128_store(out, bytes);
    else
        __builtin_memcpy(out, &bytes, MIN(count, 4) * in.channels);
}

// (in, out, points as pairs of floats).
KERNEL(sample) {
    Picture in = PICTURE(0);
    u8 *out = DATA(1);
    float *points = DATA(2);
    for (int k = 0, count = SIZE(2) / 2; k < count; k += 4) {
        v128_t a = wasm_v128_load(points + 2 * k), b = wasm_v128_load(points + 2 * k + 4);
        v128_t xs = wasm_i32x4_shuffle(a, b, 0, 2, 4, 6), ys = wasm_i32x4_shuffle(a, b, 1, 3, 5, 7);
        sample_four(in, xs, ys, out + k * in.channels, count - k);
    }
    return DONE;
}

// (in, out, the 3 x 3 floats that take a point of `out` to its place in `in`).
KERNEL(warp) {
    typedef float Floats __attribute__((vector_size(16)));
    Picture in = PICTURE(0), out = PICTURE(1);
    float *m = DATA(2);
    for (int y = 0; y < out.rows; y++)
        for (int x = 0; x < out.columns; x += 4) {
            Floats xs = (Floats){0, 1, 2, 3} + (float)x, depth = xs * m[6] + (y * m[7] + m[8]);
            Floats old_xs = (xs * m[0] + (y * m[1] + m[2])) / depth,
                   old_ys = (xs * m[3] + (y * m[4] + m[5])) / depth;
            sample_four(in, old_xs, old_ys, out.pixels + y * out.step + x * in.channels, out.columns - x);
        }
    return DONE;
}
