// NVML describes the devices that the runtime has.
#include <nvml.h>

#include <cstring>
#include <string>

#include "tests/conformance/expect.h"

extern "C" nvmlReturn_t count_in_c(unsigned* count);

void initialization_is_counted() {
  unsigned count = 0;
  EXPECT(count_in_c(&count) == NVML_ERROR_UNINITIALIZED && nvmlShutdown() == NVML_ERROR_UNINITIALIZED);
  OK(nvmlInit());
  OK(nvmlInit_v2());
  OK(nvmlShutdown());
  EXPECT(count_in_c(&count) == NVML_SUCCESS && count > 0);
  OK(nvmlShutdown());
  EXPECT(nvmlDeviceGetCount(&count) == NVML_ERROR_UNINITIALIZED);
}

void versions() {
  char text[NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE];
  int major = 0, minor = 0, cuda = 0, driver = 0;
  OK(nvmlSystemGetDriverVersion(text, sizeof text));
  EXPECT(std::sscanf(text, "%d.%d", &major, &minor) == 2 && major > 0);
  EXPECT(nvmlSystemGetDriverVersion(text, 2) == NVML_ERROR_INSUFFICIENT_SIZE);
  OK(nvmlSystemGetNVMLVersion(text, sizeof text));
  EXPECT(std::atoi(text) >= NVML_API_VERSION);
  OK(nvmlSystemGetCudaDriverVersion(&cuda));
  OK(cudaDriverGetVersion(&driver));
  EXPECT(cuda == driver);
}

// NVML may number the devices in another way, so programs go by the UUID.
nvmlDevice_t handle_of(const cudaDeviceProp& prop) {
  std::string uuid = "GPU-";
  for (const unsigned char byte : prop.uuid.bytes)
    uuid += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
  for (const int at : {24, 20, 16, 12}) uuid.insert(at, "-");
  nvmlDevice_t device;
  OK(nvmlDeviceGetHandleByUUID(uuid.c_str(), &device));
  char text[NVML_DEVICE_UUID_V2_BUFFER_SIZE];
  OK(nvmlDeviceGetUUID(device, text, sizeof text));
  EXPECT(text == uuid);
  return device;
}

void identity(nvmlDevice_t device, const cudaDeviceProp& prop) {
  char text[NVML_DEVICE_NAME_V2_BUFFER_SIZE];
  OK(nvmlDeviceGetName(device, text, sizeof text));
  EXPECT(std::strcmp(text, prop.name) == 0);
  int major = 0, minor = 0;
  OK(nvmlDeviceGetCudaComputeCapability(device, &major, &minor));
  EXPECT(major == prop.major && minor == prop.minor);
  unsigned index = 0;
  nvmlDevice_t again;
  OK(nvmlDeviceGetIndex(device, &index));
  EXPECT(nvmlDeviceGetHandleByIndex(index, &again) == NVML_SUCCESS && again == device);
  OK(cudaDeviceGetPCIBusId(text, sizeof text, 0));
  EXPECT(nvmlDeviceGetHandleByPciBusId(text, &again) == NVML_SUCCESS && again == device);
  nvmlPciInfo_t pci;
  OK(nvmlDeviceGetPciInfo(device, &pci));
  EXPECT(int(pci.bus) == prop.pciBusID && std::strlen(pci.busId) == 16 && std::strlen(pci.busIdLegacy) == 12);
}

void memory(nvmlDevice_t device) {
  constexpr size_t kSize = 64 << 20;
  nvmlMemory_t before, after;
  void* block;
  OK(nvmlDeviceGetMemoryInfo(device, &before));
  OK(cudaMalloc(&block, kSize));
  OK(nvmlDeviceGetMemoryInfo(device, &after));
  EXPECT(after.used >= before.used + kSize && after.free + after.used == after.total);
  OK(cudaFree(block));
}

void mistakes() {
  nvmlDevice_t device;
  EXPECT(nvmlDeviceGetHandleByIndex(1000, &device) == NVML_ERROR_INVALID_ARGUMENT);
  EXPECT(nvmlDeviceGetHandleByUUID("GPU-ffffffff-0000-0000-0000-000000000000", &device) ==
         NVML_ERROR_NOT_FOUND);
  EXPECT(nvmlDeviceGetCount(nullptr) == NVML_ERROR_INVALID_ARGUMENT);
  EXPECT(std::strcmp(nvmlErrorString(NVML_ERROR_INVALID_ARGUMENT), "Invalid Argument") == 0);
  EXPECT(cudaGetLastError() == cudaSuccess);
}

int main() {
  initialization_is_counted();
  OK(nvmlInit());
  versions();
  cudaDeviceProp prop;
  OK(cudaGetDeviceProperties(&prop, 0));
  identity(handle_of(prop), prop);
  memory(handle_of(prop));
  mistakes();
  OK(nvmlShutdown());
  return finish();
}
