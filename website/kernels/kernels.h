// The few loops that take most of a reading, in WebAssembly SIMD, which OpenCV.js and NumPy do not use.
//
// They work on NumPy's own memory and check nothing: python/cv2 makes every array contiguous and of
// the right type and size, and leaves all other cases to OpenCV.js.
// A loop may read, but never write, up to 32 bytes past an array, which WebAssembly allows within its heap.

#include <stddef.h>
#include <stdint.h>
#include <wasm_simd128.h>

typedef uint8_t u8;
typedef uint16_t u16;

// The start of NumPy's PyArrayObject, and the little of Python's stable ABI that is needed.
typedef struct {
    int references;
    void *type;
    void *data;
    int dimensions;
    int *shape;
} Array;
long PyLong_AsLong(void *);
double PyFloat_AsDouble(void *);
void *PyLong_FromLong(long);
void *PyFloat_FromDouble(double);
void *PyErr_NoMemory(void);
void *malloc(size_t);
void free(void *);

#define KERNEL(name) void *name(void *module, Array **arguments, int argument_count)
#define DATA(k) (arguments[k]->data)
#define INT(k) ((int)PyLong_AsLong(arguments[k]))
#define REAL(k) ((float)PyFloat_AsDouble(arguments[k]))
#define SIZE(k) size_of(arguments[k])
#define PICTURE(k) picture_of(arguments[k])
#define DONE PyLong_FromLong(0)

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define VECTORISED _Pragma("clang loop vectorize(assume_safety) vectorize_width(16)")

typedef struct {
    u8 *pixels;
    int rows, columns, channels, step;
} Picture;

static inline Picture picture_of(Array *array) {
    int channels = array->dimensions > 2 ? array->shape[2] : 1;
    return (Picture){array->data, array->shape[0], array->shape[1], channels, array->shape[1] * channels};
}

static inline int size_of(Array *array) {
    int size = 1;
    for (int k = 0; k < array->dimensions; k++) size *= array->shape[k];
    return size;
}

// Four bytes as floats.
static inline v128_t widened(const u8 *bytes) {
    v128_t halves = wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(bytes));
    return wasm_f32x4_convert_i32x4(wasm_u32x4_extend_low_u16x8(halves));
}

// Floats of less than 2**22 as the nearest integers. The sum has them in its last bits.
static inline v128_t rounded(v128_t floats) {
    v128_t magic = wasm_f32x4_const_splat(12582912.f);
    return wasm_i32x4_sub(wasm_f32x4_add(floats, magic), magic);
}

// Eight 16-bit values as bytes, or as many of them as there is room for.
static inline void store_as_bytes(void *to, v128_t halves, int room) {
    v128_t bytes = wasm_u8x16_narrow_i16x8(halves, halves);
    if (room >= 8)
        wasm_v128_store64_lane(to, bytes, 0);
    else
        __builtin_memcpy(to, &bytes, room);
}
