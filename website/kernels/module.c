// The kernels as the Python module `cv2.kernels`, declared by the stable ABI so as to need no headers.

#include "kernels.h"

// clang-format off
#define KERNELS(EACH) \
    EACH(absdiff) EACH(add) EACH(subtract) EACH(minimum) EACH(maximum) EACH(weighted) EACH(scaled_absolute) \
    EACH(quotient) EACH(product) EACH(choose) EACH(look_up_bytes) EACH(look_up_words) EACH(planes) \
    EACH(grey) EACH(rgba_to_bgr) EACH(extreme) EACH(smooth) EACH(correlate) EACH(halve) EACH(stretch) \
    EACH(sample) EACH(warp) EACH(borders) EACH(area) EACH(replace_matmul)
// clang-format on

enum { METH_FASTCALL = 0x80, PYTHON_ABI_VERSION = 3 };
typedef struct {
    const char *name;
    void *function;
    int flags;
    const char *doc;
} Method;
typedef struct {
    int references;
    void *base[4];
    const char *name, *doc;
    int size;
    Method *methods;
    void *more[4];
} Module;
void *PyModule_Create2(Module *, int);

#define DECLARED(name) KERNEL(name);
#define LISTED(name) {#name, name, METH_FASTCALL},
KERNELS(DECLARED)
static Method methods[] = {KERNELS(LISTED){0}};
static Module definition = {.references = 1, .name = "kernels", .size = -1, .methods = methods};

__attribute__((visibility("default"))) void *PyInit_kernels(void) {
    return PyModule_Create2(&definition, PYTHON_ABI_VERSION);
}
