// Each pixel from its neighbours.

#include "kernels.h"

// Afterwards each byte is the extreme of `count` bytes, `step` apart. Each pass doubles the run.
static void spread(u8 *bytes, int size, int count, int step, int largest) {
    for (int run = 1; run < count;) {
        int more = MIN(run, count - run), shift = more * step;
        for (int k = 0; k + shift < size; k += 16) {
            v128_t here = wasm_v128_load(bytes + k), there = wasm_v128_load(bytes + k + shift);
            wasm_v128_store(bytes + k, largest ? wasm_u8x16_max(here, there) : wasm_u8x16_min(here, there));
        }
        run += more;
    }
}

// Erosion or dilation by a rectangle: (in, out, width, height, left, top, largest, border).
KERNEL(extreme) {
    Picture in = PICTURE(0), out = PICTURE(1);
    int width = INT(2), height = INT(3), left = INT(4), top = INT(5), largest = INT(6);
    int step = in.step + (width - 1) * in.channels, size = step * (in.rows + height - 1);
    u8 *padded = malloc(size + 16);
    if (!padded) return PyErr_NoMemory();
    __builtin_memset(padded, INT(7), size);
    for (int y = 0; y < in.rows; y++)
        __builtin_memcpy(padded + (y + top) * step + left * in.channels, in.pixels + y * in.step, in.step);
    spread(padded, size, width, in.channels, largest);
    spread(padded, size, height, step, largest);
    for (int y = 0; y < in.rows; y++) __builtin_memcpy(out.pixels + y * in.step, padded + y * step, in.step);
    free(padded);
    return DONE;
}

// A place beyond the edge, mirrored back without repeating the edge.
static inline int mirrored(int place, int length) {
    if (length == 1) return 0;
    while (place < 0 || place >= length) place = place < 0 ? -place : 2 * length - 2 - place;
    return place;
}

// The same taps down and across: (in, out, taps). They are 16-bit, odd in number, and sum to 256.
KERNEL(smooth) {
    Picture in = PICTURE(0), out = PICTURE(1);
    u16 *taps = DATA(2);
    int count = SIZE(2), reach = count / 2, margin = reach * in.channels;
    u8 **rows = malloc(count * sizeof(u8 *) + (in.step + 2 * margin + 16) * sizeof(u16));
    if (!rows) return PyErr_NoMemory();
    u16 *padded = (u16 *)(rows + count), *sums = padded + margin;
    for (int y = 0; y < in.rows; y++) {
        for (int t = 0; t < count; t++) rows[t] = in.pixels + mirrored(y + t - reach, in.rows) * in.step;
        for (int x = 0; x < in.step; x += 16) {
            v128_t low = {0}, high = {0};
            for (int t = 0; t < count; t++) {
                v128_t tap = wasm_v128_load16_splat(taps + t);
                low = wasm_i16x8_add(low, wasm_i16x8_mul(wasm_u16x8_load8x8(rows[t] + x), tap));
                high = wasm_i16x8_add(high, wasm_i16x8_mul(wasm_u16x8_load8x8(rows[t] + x + 8), tap));
            }
            // Less 2**15, for the signed products below.
            wasm_v128_store(sums + x, wasm_v128_xor(low, wasm_u16x8_const_splat(0x8000)));
            wasm_v128_store(sums + x + 8, wasm_v128_xor(high, wasm_u16x8_const_splat(0x8000)));
        }
        for (int x = 1; x <= reach; x++)
            for (int c = 0, last = in.columns - 1; c < in.channels; c++) {
                sums[-x * in.channels + c] = sums[mirrored(-x, in.columns) * in.channels + c];
                sums[(last + x) * in.channels + c] = sums[mirrored(last + x, in.columns) * in.channels + c];
            }
        for (int x = 0; x < in.step; x += 8) {
            v128_t low = wasm_i32x4_const_splat((1 << 23) + (1 << 15)), high = low;
            for (int t = 0; t < count; t += 2) {
                v128_t pair = wasm_i32x4_splat(taps[t] | (t + 1 < count ? taps[t + 1] << 16 : 0));
                u16 *at = padded + x + t * in.channels;
                v128_t a = wasm_v128_load(at), b = wasm_v128_load(at + in.channels);
                low = wasm_i32x4_add(
                    low, wasm_i32x4_dot_i16x8(wasm_i16x8_shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11), pair));
                high = wasm_i32x4_add(
                    high, wasm_i32x4_dot_i16x8(wasm_i16x8_shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15), pair));
            }
            v128_t halves = wasm_i16x8_narrow_i32x4(wasm_i32x4_shr(low, 16), wasm_i32x4_shr(high, 16));
            store_as_bytes(out.pixels + y * in.step + x, halves, in.step - x);
        }
    }
    free(rows);
    return DONE;
}

// Normalised correlation of floats, with OpenCV's rules for flat patches: (picture, template, out).
KERNEL(correlate) {
    Picture in = PICTURE(0), pattern = PICTURE(1), out = PICTURE(2);
    float *values = DATA(0), *given = DATA(1), *matches = DATA(2);
    int area = SIZE(1);
    double mean = 0, energy = 0, *sums = malloc((2 * in.columns + area) * sizeof(double));
    if (!sums) return PyErr_NoMemory();
    double *squares = sums + in.columns;
    float *weights = (float *)(squares + in.columns);
    for (int k = 0; k < area; k++) mean += given[k];
    for (int k = 0; k < area; k++)
        weights[k] = given[k] - mean / area, energy += (double)weights[k] * weights[k];
    for (int y = 0; y < out.rows; y++) {
        __builtin_memset(sums, 0, 2 * in.columns * sizeof(double));
        for (int j = 0; j < pattern.rows; j++)
            for (int x = 0; x < in.columns; x++) {
                double value = values[(y + j) * in.columns + x];
                sums[x] += value, squares[x] += value * value;
            }
        float products[4];
        for (int x = 0; x < out.columns; x++) {
            if (x % 4 == 0) {
                v128_t four = {0};
                for (int j = 0; j < pattern.rows; j++)
                    for (int i = 0; i < pattern.columns; i++) {
                        v128_t weight = wasm_v128_load32_splat(weights + j * pattern.columns + i);
                        four = wasm_f32x4_add(
                            four,
                            wasm_f32x4_mul(weight, wasm_v128_load(values + (y + j) * in.columns + x + i)));
                    }
                wasm_v128_store(products, four);
            }
            double sum = 0, square = 0;
            for (int i = 0; i < pattern.columns; i++) sum += sums[x + i], square += squares[x + i];
            double variation = square - sum * sum / area;
            double match = products[x % 4] / __builtin_sqrt(variation * energy);
            int flat =
                variation <= MIN(0.5, 10 * __FLT_EPSILON__ * square) || !(__builtin_fabs(match) < 1.125);
            matches[y * out.columns + x] = energy / area < __DBL_EPSILON__ ? 1
                                           : flat                          ? 0
                                                                           : MAX(-1, MIN(1, match));
        }
    }
    free(sums);
    return DONE;
}
