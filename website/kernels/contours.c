// Border following, after Suzuki and Abe (1985): every border, with every point, in the order of a scan.

#include "kernels.h"

// A pixel is background, unvisited, on a border, or on a border with background to its right.
enum { EMPTY = 0, FRESH = 1, FOLLOWED = 2, RIGHT_END = -2 };
// Anticlockwise from the right.
static const int8_t ACROSS[8] = {1, 1, 0, -1, -1, -1, 0, 1}, DOWN[8] = {0, -1, -1, -1, 0, 1, 1, 1};

// Adds the border from `start` to `points`, for as long as there is room, and returns the new count.
static int follow(int8_t *start, int x, int y, int of_hole, const int *steps, int *points, int count,
                  int room) {
    int from = of_hole ? 0 : 4, way = from;
    do way = (way - 1) & 7;
    while (start[steps[way]] == EMPTY && way != from);
    int8_t *here = start, *last = start + steps[way];
    for (int alone = way == from;;) {
        if (count < room) points[2 * count] = x, points[2 * count + 1] = y;
        count++;
        if (alone) return *here = RIGHT_END, count;
        from = way;
        do way++;
        while (here[steps[way & 7]] == EMPTY);
        if (way > 8)
            *here = RIGHT_END;  // the search has passed the right-hand neighbour
        else if (*here == FRESH)
            *here = FOLLOWED;
        way &= 7;
        int8_t *next = here + steps[way];
        if (next == start && here == last) return count;
        here = next, x += ACROSS[way], y += DOWN[way], way ^= 4;
    }
}

// (mask, points, ends) gives the number of borders, or minus the number of points if they do not fit.
// `ends` has as much room as `points`, and gets the count of points after each border.
KERNEL(borders) {
    Picture mask = PICTURE(0);
    int *points = DATA(1), *ends = DATA(2), room = SIZE(2), step = mask.columns + 2, found = 0, count = 0,
        steps[8];
    int size = step * (mask.rows + 2) + 16;
    int8_t *marks = malloc(size);
    if (!marks) return PyErr_NoMemory();
    __builtin_memset(marks, EMPTY, size);
    for (int k = 0; k < 8; k++) steps[k] = DOWN[k] * step + ACROSS[k];
    for (int y = 0; y < mask.rows; y++) {
        int8_t *row = marks + (y + 1) * step + 1;
        u8 *in = mask.pixels + y * mask.step;
        VECTORISED for (int x = 0; x < mask.columns; x++) row[x] = in[x] != 0;
    }
    for (int y = 0; y < mask.rows; y++) {
        int8_t *row = marks + (y + 1) * step + 1;
        for (int block = 0; block <= mask.columns; block += 16) {
            // Following a border turns no pixel to background or back, so the edges stay where they are.
            v128_t zero = {0}, now = wasm_v128_load(row + block), before = wasm_v128_load(row + block - 1);
            int edges =
                wasm_i8x16_bitmask(wasm_v128_xor(wasm_i8x16_eq(now, zero), wasm_i8x16_eq(before, zero)));
            for (; edges; edges &= edges - 1) {
                int x = block + __builtin_ctz(edges);
                if (x > mask.columns) break;
                int of_hole = row[x] == EMPTY;
                if (of_hole ? row[x - 1] < 0 : row[x] != FRESH) continue;
                count = follow(row + x - of_hole, x - of_hole, y, of_hole, steps, points, count, room);
                if (count <= room) ends[found++] = count;
            }
        }
    }
    free(marks);
    return PyLong_FromLong(count <= room ? found : -count);
}

// A polygon's area from pairs of floats, positive if it runs clockwise on the screen.
KERNEL(area) {
    float *points = DATA(0);
    double twice = 0;
    for (int size = SIZE(0), k = 0, before = size - 2; k < size; before = k, k += 2)
        twice += (double)points[before] * points[k + 1] - (double)points[before + 1] * points[k];
    return PyFloat_FromDouble(twice / 2);
}
