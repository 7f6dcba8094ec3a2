// The part of NVML that HIP can answer: which devices there are, and their memory. Gazelle reads the names of
// the functions from here. They have no external linkage, for the reason that api/devices.h gives.
#ifndef RULES_HIP_NVML_H_
#define RULES_HIP_NVML_H_

#include <cuda_runtime_api.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define NVML_API_VERSION 12
#define NVML_API_VERSION_STR "12"
#define NVML_CUDA_DRIVER_VERSION_MAJOR(version) ((version) / 1000)
#define NVML_CUDA_DRIVER_VERSION_MINOR(version) ((version) % 1000 / 10)
#define NVML_INIT_FLAG_NO_GPUS 1
#define NVML_INIT_FLAG_NO_ATTACH 2

#define NVML_DEVICE_NAME_BUFFER_SIZE 64
#define NVML_DEVICE_NAME_V2_BUFFER_SIZE 96
#define NVML_DEVICE_PART_NUMBER_BUFFER_SIZE 80
#define NVML_DEVICE_PCI_BUS_ID_BUFFER_SIZE 32
#define NVML_DEVICE_PCI_BUS_ID_BUFFER_V2_SIZE 16
#define NVML_DEVICE_UUID_BUFFER_SIZE 80
#define NVML_DEVICE_UUID_V2_BUFFER_SIZE 96
#define NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE 80
#define NVML_SYSTEM_NVML_VERSION_BUFFER_SIZE 80
#define NVML_DEVICE_PCI_BUS_ID_FMT "%08X:%02X:%02X.0"
#define NVML_DEVICE_PCI_BUS_ID_LEGACY_FMT "%04X:%02X:%02X.0"

#define RULES_HIP_EACH_NVML_CODE(X)                                            \
  X(NVML_SUCCESS, 0, "Success")                                                \
  X(NVML_ERROR_UNINITIALIZED, 1, "Uninitialized")                              \
  X(NVML_ERROR_INVALID_ARGUMENT, 2, "Invalid Argument")                        \
  X(NVML_ERROR_NOT_SUPPORTED, 3, "Not Supported")                              \
  X(NVML_ERROR_NO_PERMISSION, 4, "Insufficient Permissions")                   \
  X(NVML_ERROR_ALREADY_INITIALIZED, 5, "Already Initialized")                  \
  X(NVML_ERROR_NOT_FOUND, 6, "Not Found")                                      \
  X(NVML_ERROR_INSUFFICIENT_SIZE, 7, "Insufficient Size")                      \
  X(NVML_ERROR_INSUFFICIENT_POWER, 8, "Insufficient External Power")           \
  X(NVML_ERROR_DRIVER_NOT_LOADED, 9, "Driver Not Loaded")                      \
  X(NVML_ERROR_TIMEOUT, 10, "Timeout")                                         \
  X(NVML_ERROR_IRQ_ISSUE, 11, "Interrupt Request Issue")                       \
  X(NVML_ERROR_LIBRARY_NOT_FOUND, 12, "NVML Shared Library Not Found")         \
  X(NVML_ERROR_FUNCTION_NOT_FOUND, 13, "Function Not Found")                   \
  X(NVML_ERROR_CORRUPTED_INFOROM, 14, "Corrupted infoROM")                     \
  X(NVML_ERROR_GPU_IS_LOST, 15, "GPU is lost")                                 \
  X(NVML_ERROR_RESET_REQUIRED, 16, "GPU requires reset")                       \
  X(NVML_ERROR_OPERATING_SYSTEM, 17, "Blocked by the operating system")        \
  X(NVML_ERROR_LIB_RM_VERSION_MISMATCH, 18, "Driver/library version mismatch") \
  X(NVML_ERROR_IN_USE, 19, "In use by another client")                         \
  X(NVML_ERROR_MEMORY, 20, "Insufficient Memory")                              \
  X(NVML_ERROR_NO_DATA, 21, "No data")                                         \
  X(NVML_ERROR_UNKNOWN, 999, "Unknown Error")

#define RULES_HIP_NVML_ENUMERATOR(name, number, text) name = number,
typedef enum nvmlReturn_enum { RULES_HIP_EACH_NVML_CODE(RULES_HIP_NVML_ENUMERATOR) } nvmlReturn_t;
#undef RULES_HIP_NVML_ENUMERATOR

// A handle is the device's number plus one.
typedef struct nvmlDevice_st* nvmlDevice_t;

typedef struct nvmlMemory_st {
  unsigned long long total, free, used;
} nvmlMemory_t;

// HIP does not tell the IDs of the product, so a use of those two fields does not compile.
typedef struct nvmlPciInfo_st {
  char busIdLegacy[NVML_DEVICE_PCI_BUS_ID_BUFFER_V2_SIZE];
  unsigned domain, bus, device;
  char busId[NVML_DEVICE_PCI_BUS_ID_BUFFER_SIZE];
} nvmlPciInfo_t;

// How many calls of nvmlInit have not been shut down.
RULES_HIP_ONE_PER_PROGRAM int rulesHipNvmlUsers = 0;

#define RULES_HIP_NVML_REQUIRE(condition, failure) \
  if (!(condition)) return NVML_ERROR_##failure

// How a call starts.
static inline nvmlReturn_t rulesHipNvmlEnter(int arguments_are_valid) {
  RULES_HIP_NVML_REQUIRE(__atomic_load_n(&rulesHipNvmlUsers, __ATOMIC_RELAXED) > 0, UNINITIALIZED);
  return arguments_are_valid ? NVML_SUCCESS : NVML_ERROR_INVALID_ARGUMENT;
}

#define RULES_HIP_NVML_TRY(call)                 \
  do {                                           \
    const nvmlReturn_t outcome = (call);         \
    if (outcome != NVML_SUCCESS) return outcome; \
  } while (0)

static inline unsigned rulesHipNvmlCount(void) {
  int count = 0;
  return cudaGetDeviceCount(&count) == cudaSuccess ? (unsigned)count : 0;
}

static inline unsigned rulesHipNvmlIndex(nvmlDevice_t device) { return (unsigned)((uintptr_t)device - 1); }

// How a query of a device starts.
static inline nvmlReturn_t rulesHipNvmlDescribe(nvmlDevice_t device, const void* result,
                                                cudaDeviceProp* prop) {
  RULES_HIP_NVML_TRY(rulesHipNvmlEnter(result && rulesHipNvmlIndex(device) < rulesHipNvmlCount()));
  RULES_HIP_NVML_REQUIRE(cudaGetDeviceProperties(prop, (int)rulesHipNvmlIndex(device)) == cudaSuccess,
                         UNKNOWN);
  return NVML_SUCCESS;
}

static inline nvmlReturn_t rulesHipNvmlCopy(char* to, unsigned size, const char* text) {
  RULES_HIP_NVML_REQUIRE(strlen(text) < size, INSUFFICIENT_SIZE);
  memcpy(to, text, strlen(text) + 1);
  return NVML_SUCCESS;
}

static inline const char* nvmlErrorString(nvmlReturn_t result) {
#define RULES_HIP_NVML_TEXT(name, number, text) \
  if (result == name) return text;
  RULES_HIP_EACH_NVML_CODE(RULES_HIP_NVML_TEXT)
#undef RULES_HIP_NVML_TEXT
  return "Unknown Error";
}

static inline nvmlReturn_t nvmlInitWithFlags(unsigned flags) {
  RULES_HIP_NVML_REQUIRE((flags & NVML_INIT_FLAG_NO_GPUS) || rulesHipNvmlCount() > 0, DRIVER_NOT_LOADED);
  __atomic_add_fetch(&rulesHipNvmlUsers, 1, __ATOMIC_RELAXED);
  return NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlInit(void) { return nvmlInitWithFlags(0); }
#define nvmlInit_v2 nvmlInit

static inline nvmlReturn_t nvmlShutdown(void) {
  RULES_HIP_NVML_TRY(rulesHipNvmlEnter(1));
  __atomic_sub_fetch(&rulesHipNvmlUsers, 1, __ATOMIC_RELAXED);
  return NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlSystemGetCudaDriverVersion(int* version) {
  RULES_HIP_NVML_REQUIRE(version, INVALID_ARGUMENT);
  return cudaDriverGetVersion(version) == cudaSuccess ? NVML_SUCCESS : NVML_ERROR_UNKNOWN;
}
#define nvmlSystemGetCudaDriverVersion_v2 nvmlSystemGetCudaDriverVersion

static inline nvmlReturn_t nvmlSystemGetDriverVersion(char* version, unsigned size) {
  char text[NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE];
  int number = 0;
  RULES_HIP_NVML_TRY(rulesHipNvmlEnter(version != NULL));
  RULES_HIP_NVML_REQUIRE(hipDriverGetVersion(&number) == hipSuccess, UNKNOWN);
  snprintf(text, sizeof text, "%d.%d.%d", number / 10000000, number / 100000 % 100, number % 100000);
  return rulesHipNvmlCopy(version, size, text);
}

static inline nvmlReturn_t nvmlSystemGetNVMLVersion(char* version, unsigned size) {
  RULES_HIP_NVML_REQUIRE(version, INVALID_ARGUMENT);
  return rulesHipNvmlCopy(version, size, NVML_API_VERSION_STR ".0.0");
}

static inline nvmlReturn_t nvmlDeviceGetCount(unsigned* count) {
  RULES_HIP_NVML_TRY(rulesHipNvmlEnter(count != NULL));
  *count = rulesHipNvmlCount();
  return NVML_SUCCESS;
}
#define nvmlDeviceGetCount_v2 nvmlDeviceGetCount

static inline nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned index, nvmlDevice_t* device) {
  RULES_HIP_NVML_TRY(rulesHipNvmlEnter(device && index < rulesHipNvmlCount()));
  *device = (nvmlDevice_t)((uintptr_t)index + 1);
  return NVML_SUCCESS;
}
#define nvmlDeviceGetHandleByIndex_v2 nvmlDeviceGetHandleByIndex

static inline nvmlReturn_t nvmlDeviceGetIndex(nvmlDevice_t device, unsigned* index) {
  RULES_HIP_NVML_TRY(rulesHipNvmlEnter(index && rulesHipNvmlIndex(device) < rulesHipNvmlCount()));
  *index = rulesHipNvmlIndex(device);
  return NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char* name, unsigned size) {
  cudaDeviceProp prop;
  RULES_HIP_NVML_TRY(rulesHipNvmlDescribe(device, name, &prop));
  return rulesHipNvmlCopy(name, size, prop.name);
}

static inline nvmlReturn_t nvmlDeviceGetCudaComputeCapability(nvmlDevice_t device, int* major, int* minor) {
  cudaDeviceProp prop;
  RULES_HIP_NVML_TRY(rulesHipNvmlDescribe(device, major ? minor : NULL, &prop));
  *major = prop.major;
  *minor = prop.minor;
  return NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t* memory) {
  size_t available = 0, total = 0;
  int current = 0, known;
  RULES_HIP_NVML_TRY(rulesHipNvmlEnter(memory && rulesHipNvmlIndex(device) < rulesHipNvmlCount()));
  RULES_HIP_NVML_REQUIRE(cudaGetDevice(&current) == cudaSuccess, UNKNOWN);
  known = cudaSetDevice((int)rulesHipNvmlIndex(device)) == cudaSuccess &&
          cudaMemGetInfo(&available, &total) == cudaSuccess;
  RULES_HIP_NVML_REQUIRE(cudaSetDevice(current) == cudaSuccess && known, UNKNOWN);
  memory->total = total;
  memory->free = available;
  memory->used = total - available;
  return NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlDeviceGetUUID(nvmlDevice_t device, char* uuid, unsigned size) {
  cudaDeviceProp prop;
  char text[NVML_DEVICE_UUID_BUFFER_SIZE] = "GPU";
  int i;
  RULES_HIP_NVML_TRY(rulesHipNvmlDescribe(device, uuid, &prop));
  for (i = 0; i < 16; ++i) {
    const int starts_group = i == 0 || (i >= 4 && i <= 10 && i % 2 == 0);
    snprintf(text + strlen(text), 4, starts_group ? "-%02x" : "%02x", (unsigned char)prop.uuid.bytes[i]);
  }
  return rulesHipNvmlCopy(uuid, size, text);
}

static inline nvmlReturn_t nvmlDeviceGetHandleByUUID(const char* uuid, nvmlDevice_t* device) {
  char text[NVML_DEVICE_UUID_BUFFER_SIZE];
  nvmlDevice_t candidate;
  unsigned i;
  RULES_HIP_NVML_TRY(rulesHipNvmlEnter(uuid && device));
  for (i = 0; nvmlDeviceGetHandleByIndex(i, &candidate) == NVML_SUCCESS; ++i) {
    RULES_HIP_NVML_TRY(nvmlDeviceGetUUID(candidate, text, sizeof text));
    if (strcmp(text, uuid) == 0) return nvmlDeviceGetHandleByIndex(i, device);
  }
  return NVML_ERROR_NOT_FOUND;
}

static inline nvmlReturn_t nvmlDeviceGetPciInfo(nvmlDevice_t device, nvmlPciInfo_t* pci) {
  cudaDeviceProp prop;
  RULES_HIP_NVML_TRY(rulesHipNvmlDescribe(device, pci, &prop));
  pci->domain = (unsigned)prop.pciDomainID;
  pci->bus = (unsigned char)prop.pciBusID;
  pci->device = (unsigned char)prop.pciDeviceID;
  snprintf(pci->busId, sizeof pci->busId, NVML_DEVICE_PCI_BUS_ID_FMT, pci->domain, pci->bus, pci->device);
  snprintf(pci->busIdLegacy, sizeof pci->busIdLegacy, NVML_DEVICE_PCI_BUS_ID_LEGACY_FMT, pci->domain & 0xffff,
           pci->bus, pci->device);
  return NVML_SUCCESS;
}
#define nvmlDeviceGetPciInfo_v3 nvmlDeviceGetPciInfo

static inline nvmlReturn_t nvmlDeviceGetHandleByPciBusId(const char* id, nvmlDevice_t* device) {
  nvmlDevice_t candidate;
  nvmlPciInfo_t pci;
  unsigned domain, bus, slot, i;
  RULES_HIP_NVML_TRY(rulesHipNvmlEnter(id && device && sscanf(id, "%x:%x:%x", &domain, &bus, &slot) == 3));
  for (i = 0; nvmlDeviceGetHandleByIndex(i, &candidate) == NVML_SUCCESS; ++i) {
    RULES_HIP_NVML_TRY(nvmlDeviceGetPciInfo(candidate, &pci));
    if (pci.domain == domain && pci.bus == bus && pci.device == slot)
      return nvmlDeviceGetHandleByIndex(i, device);
  }
  return NVML_ERROR_NOT_FOUND;
}
#define nvmlDeviceGetHandleByPciBusId_v2 nvmlDeviceGetHandleByPciBusId

#undef RULES_HIP_NVML_REQUIRE
#undef RULES_HIP_NVML_TRY

#endif  // RULES_HIP_NVML_H_
