// Tells the runtime, which is built once for all architectures, which one to behave as. The back end compiles
// this with the values of the gfx table and links it into whatever links the runtime.

// Weak, since a linker may drop the runtime from a program that never calls it.
__attribute__((weak)) void rules_hip_cpu_choose_target(const char* id, int wave_size, int shared_bytes,
                                                       int checks, const char* library_folders);

// The first priority that is not reserved, so that a program's own constructors can already use the device.
__attribute__((constructor(101))) static void ChooseTarget(void) {
  if (rules_hip_cpu_choose_target)
    rules_hip_cpu_choose_target(TARGET_ID, WAVE_SIZE, SHARED_BYTES, CHECKS, LIBRARY_FOLDERS);
}
