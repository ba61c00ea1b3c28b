// NumPy's `@` for float32. Its WebAssembly build has no BLAS, and multiplies one number at a time.

#include "kernels.h"

#define AT(matrix, row, column) (*(float *)(matrix.data + (row) * matrix.down + (column) * matrix.across))
#define BLOCK 4  // rows at a time, by a panel of 8 columns
#define PANEL 8
#define MAX_DEPTH 1024  // of a panel, which lies on the stack

typedef struct {
    char *data;
    int down, across;
} Matrix;  // steps in bytes
typedef void Loop(char **data, int *sizes, int *steps, void *extra);
static Loop *numpy_loop;

static void narrow_product(Matrix a, Matrix b, Matrix out, int rows, int depth, int columns) {
    for (int j = 0; j < columns; j++) {
        if (depth == 3) {  // the three channels of a colour
            float first = AT(b, 0, j), second = AT(b, 1, j), third = AT(b, 2, j);
            for (int i = 0; i < rows; i++)
                AT(out, i, j) = AT(a, i, 0) * first + AT(a, i, 1) * second + AT(a, i, 2) * third;
            continue;
        }
        for (int i = 0; i < rows; i++) {
            float sum = 0;
            for (int k = 0; k < depth; k++) sum += AT(a, i, k) * AT(b, k, j);
            AT(out, i, j) = sum;
        }
    }
}

static inline void block_product(Matrix a, float *panel, Matrix out, int rows, int depth, int columns) {
    v128_t sums[BLOCK][2] = {0};
    for (int k = 0; k < depth; k++) {
        v128_t left = wasm_v128_load(panel + k * PANEL), right = wasm_v128_load(panel + k * PANEL + 4);
        for (int i = 0; i < BLOCK; i++) {
            v128_t factor = wasm_v128_load32_splat(&AT(a, MIN(i, rows - 1), k));
            sums[i][0] = wasm_f32x4_add(sums[i][0], wasm_f32x4_mul(factor, left));
            sums[i][1] = wasm_f32x4_add(sums[i][1], wasm_f32x4_mul(factor, right));
        }
    }
    float block[BLOCK][PANEL];
    for (int i = 0; i < BLOCK; i++)
        wasm_v128_store(block[i], sums[i][0]), wasm_v128_store(block[i] + 4, sums[i][1]);
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++) AT(out, i, j) = block[i][j];
}

// A loop of a generalised ufunc: `sizes` are the stack, rows, depth and columns.
static void product_loop(char **data, int *sizes, int *steps, void *extra) {
    int stack = sizes[0], rows = sizes[1], depth = sizes[2], columns = sizes[3];
    if (depth > MAX_DEPTH) return numpy_loop(data, sizes, steps, extra);
    float panel[MAX_DEPTH * PANEL];
    int narrow = columns < 4;
    for (int first = 0; first < columns; first += PANEL)
        for (int item = 0, width = MIN(PANEL, columns - first); item < stack; item++) {
            Matrix a = {data[0] + item * steps[0], steps[3], steps[4]};
            Matrix b = {data[1] + item * steps[1] + first * steps[6], steps[5], steps[6]};
            Matrix out = {data[2] + item * steps[2] + first * steps[8], steps[7], steps[8]};
            if (narrow) {
                narrow_product(a, b, out, rows, depth, width);
                continue;
            }
            if (item == 0 || steps[1])
                for (int k = 0; k < depth; k++)
                    for (int j = 0; j < PANEL; j++) panel[k * PANEL + j] = j < width ? AT(b, k, j) : 0;
            for (int i = 0; i < rows; i += BLOCK, a.data += BLOCK * a.down, out.data += BLOCK * out.down)
                block_product(a, panel, out, MIN(BLOCK, rows - i), depth, width);
        }
}

void *PyCapsule_GetPointer(void *capsule, const char *name);
enum { REPLACE_LOOP_BY_SIGNATURE = 30, FLOAT32 = 11 };  // in NumPy's C API for ufuncs

// (that API's capsule, np.matmul) gives 0 if the loop is in place.
KERNEL(replace_matmul) {
    int (**api)(void *, Loop *, const int *, Loop **) = PyCapsule_GetPointer(arguments[0], NULL);
    int types[] = {FLOAT32, FLOAT32, FLOAT32};
    return PyLong_FromLong(api[REPLACE_LOOP_BY_SIGNATURE](arguments[1], product_loop, types, &numpy_loop));
}
