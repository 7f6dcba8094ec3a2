extern void (*plugins[8])(int*);

static __global__ void SetBit(int* bits) { *bits |= PLUGIN_BIT; }

static void Launch(int* bits) { SetBit<<<1, 1>>>(bits); }

__attribute__((constructor)) static void Register() { plugins[PLUGIN_BIT] = Launch; }
