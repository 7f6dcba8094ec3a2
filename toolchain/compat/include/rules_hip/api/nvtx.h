// NVTX on roctx. Marks and ranges keep their text. roctx has no colours, categories, payloads, domains or
// named resources, and like NVTX itself, none of this changes what a program computes.
#ifndef RULES_HIP_API_NVTX_H_
#define RULES_HIP_API_NVTX_H_

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if defined(NVTX_DISABLE) || defined(_WIN32)
#define RULES_HIP_ROCTX(call, otherwise) otherwise
#else
#include <roctracer/roctx.h>
#define RULES_HIP_ROCTX(call, otherwise) call
#endif

#define NVTX_VERSION 3
#define NVTX_API
#define NVTX_NO_PUSH_POP_TRACKING (-2)
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st* nvtxDomainHandle_t;
// Points at a copy of the text.
typedef struct nvtxStringRegistration_st* nvtxStringHandle_t;

typedef enum nvtxColorType_t { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;

typedef enum nvtxMessageType_t {
  NVTX_MESSAGE_UNKNOWN,
  NVTX_MESSAGE_TYPE_ASCII,
  NVTX_MESSAGE_TYPE_UNICODE,
  NVTX_MESSAGE_TYPE_REGISTERED,
} nvtxMessageType_t;

typedef enum nvtxPayloadType_t {
  NVTX_PAYLOAD_UNKNOWN,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
  NVTX_PAYLOAD_TYPE_INT64,
  NVTX_PAYLOAD_TYPE_DOUBLE,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
  NVTX_PAYLOAD_TYPE_INT32,
  NVTX_PAYLOAD_TYPE_FLOAT,
} nvtxPayloadType_t;

typedef union nvtxMessageValue_t {
  const char* ascii;
  const wchar_t* unicode;
  nvtxStringHandle_t registered;
} nvtxMessageValue_t;

typedef struct nvtxEventAttributes_v2 {
  uint16_t version;
  uint16_t size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType;
  int32_t reserved0;
  union {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  nvtxMessageValue_t message;
} nvtxEventAttributes_t;

// Room for a wide message as narrow text.
typedef struct {
  char text[256];
} rulesHipNvtxBuffer;

static inline const char* rulesHipNvtxNarrow(const wchar_t* wide, rulesHipNvtxBuffer* buffer) {
  size_t n = 0;
  for (; wide && wide[n] && n + 1 < sizeof buffer->text; ++n) {
    buffer->text[n] = (unsigned long)wide[n] < 128 ? (char)wide[n] : '?';
  }
  buffer->text[n] = 0;
  return buffer->text;
}

static inline const char* rulesHipNvtxText(const nvtxEventAttributes_t* event, rulesHipNvtxBuffer* buffer) {
  if (!event || event->messageType == NVTX_MESSAGE_UNKNOWN || !event->message.ascii) return "";
  if (event->messageType == NVTX_MESSAGE_TYPE_UNICODE)
    return rulesHipNvtxNarrow(event->message.unicode, buffer);
  return event->message.ascii;
}

static inline void nvtxMarkA(const char* text) { RULES_HIP_ROCTX(roctxMarkA(text), (void)text); }

static inline int nvtxRangePushA(const char* text) {
  return RULES_HIP_ROCTX(roctxRangePushA(text), ((void)text, NVTX_NO_PUSH_POP_TRACKING));
}

static inline int nvtxRangePop(void) { return RULES_HIP_ROCTX(roctxRangePop(), NVTX_NO_PUSH_POP_TRACKING); }

static inline nvtxRangeId_t nvtxRangeStartA(const char* text) {
  return RULES_HIP_ROCTX(roctxRangeStartA(text), ((void)text, 0));
}

static inline void nvtxRangeEnd(nvtxRangeId_t range) { RULES_HIP_ROCTX(roctxRangeStop(range), (void)range); }

static inline void nvtxMarkW(const wchar_t* text) {
  rulesHipNvtxBuffer buffer;
  nvtxMarkA(rulesHipNvtxNarrow(text, &buffer));
}

static inline int nvtxRangePushW(const wchar_t* text) {
  rulesHipNvtxBuffer buffer;
  return nvtxRangePushA(rulesHipNvtxNarrow(text, &buffer));
}

static inline nvtxRangeId_t nvtxRangeStartW(const wchar_t* text) {
  rulesHipNvtxBuffer buffer;
  return nvtxRangeStartA(rulesHipNvtxNarrow(text, &buffer));
}

static inline void nvtxMarkEx(const nvtxEventAttributes_t* event) {
  rulesHipNvtxBuffer buffer;
  nvtxMarkA(rulesHipNvtxText(event, &buffer));
}

static inline int nvtxRangePushEx(const nvtxEventAttributes_t* event) {
  rulesHipNvtxBuffer buffer;
  return nvtxRangePushA(rulesHipNvtxText(event, &buffer));
}

static inline nvtxRangeId_t nvtxRangeStartEx(const nvtxEventAttributes_t* event) {
  rulesHipNvtxBuffer buffer;
  return nvtxRangeStartA(rulesHipNvtxText(event, &buffer));
}

// A registration lasts as long as the process.
static inline nvtxStringHandle_t nvtxDomainRegisterStringA(nvtxDomainHandle_t domain, const char* text) {
  (void)domain;
  void* copy = text ? malloc(strlen(text) + 1) : 0;
  return (nvtxStringHandle_t)(copy ? memcpy(copy, text, strlen(text) + 1) : 0);
}

static inline nvtxStringHandle_t nvtxDomainRegisterStringW(nvtxDomainHandle_t domain, const wchar_t* text) {
  rulesHipNvtxBuffer buffer;
  return nvtxDomainRegisterStringA(domain, rulesHipNvtxNarrow(text, &buffer));
}

// Every domain is the default one.

static inline nvtxDomainHandle_t rulesHipNvtxDomain(const void* name) {
  (void)name;
  return 0;
}
#define nvtxDomainCreateA rulesHipNvtxDomain
#define nvtxDomainCreateW rulesHipNvtxDomain

static inline void nvtxDomainDestroy(nvtxDomainHandle_t domain) { (void)domain; }

static inline void nvtxDomainMarkEx(nvtxDomainHandle_t domain, const nvtxEventAttributes_t* event) {
  (void)domain;
  nvtxMarkEx(event);
}

static inline int nvtxDomainRangePushEx(nvtxDomainHandle_t domain, const nvtxEventAttributes_t* event) {
  (void)domain;
  return nvtxRangePushEx(event);
}

static inline int nvtxDomainRangePop(nvtxDomainHandle_t domain) {
  (void)domain;
  return nvtxRangePop();
}

static inline nvtxRangeId_t nvtxDomainRangeStartEx(nvtxDomainHandle_t domain,
                                                   const nvtxEventAttributes_t* event) {
  (void)domain;
  return nvtxRangeStartEx(event);
}

static inline void nvtxDomainRangeEnd(nvtxDomainHandle_t domain, nvtxRangeId_t range) {
  (void)domain;
  nvtxRangeEnd(range);
}

// Names for a profiler to show.

static inline void rulesHipNvtxName(long long object, const void* name) { (void)object, (void)name; }
static inline void rulesHipNvtxNameHandle(const void* object, const void* name) { (void)object, (void)name; }
static inline void rulesHipNvtxNameInDomain(nvtxDomainHandle_t domain, uint32_t category, const void* name) {
  (void)domain, (void)category, (void)name;
}
static inline void nvtxInitialize(const void* reserved) { (void)reserved; }

#define nvtxDomainNameCategoryA rulesHipNvtxNameInDomain
#define nvtxDomainNameCategoryW rulesHipNvtxNameInDomain
#define nvtxNameCategoryA rulesHipNvtxName
#define nvtxNameCategoryW rulesHipNvtxName
#define nvtxNameOsThreadA rulesHipNvtxName
#define nvtxNameOsThreadW rulesHipNvtxName
#define nvtxNameCudaDeviceA rulesHipNvtxName
#define nvtxNameCudaDeviceW rulesHipNvtxName
#define nvtxNameCuDeviceA rulesHipNvtxName
#define nvtxNameCuDeviceW rulesHipNvtxName
#define nvtxNameCudaStreamA rulesHipNvtxNameHandle
#define nvtxNameCudaStreamW rulesHipNvtxNameHandle
#define nvtxNameCudaEventA rulesHipNvtxNameHandle
#define nvtxNameCudaEventW rulesHipNvtxNameHandle
#define nvtxNameCuContextA rulesHipNvtxNameHandle
#define nvtxNameCuContextW rulesHipNvtxNameHandle
#define nvtxNameCuStreamA rulesHipNvtxNameHandle
#define nvtxNameCuStreamW rulesHipNvtxNameHandle
#define nvtxNameCuEventA rulesHipNvtxNameHandle
#define nvtxNameCuEventW rulesHipNvtxNameHandle

// The names without a suffix take wide text where Windows programs do.
#ifdef UNICODE
#define RULES_HIP_NVTX_TEXT(name) name##W
#else
#define RULES_HIP_NVTX_TEXT(name) name##A
#endif
#define nvtxMark RULES_HIP_NVTX_TEXT(nvtxMark)
#define nvtxRangePush RULES_HIP_NVTX_TEXT(nvtxRangePush)
#define nvtxRangeStart RULES_HIP_NVTX_TEXT(nvtxRangeStart)
#define nvtxDomainCreate RULES_HIP_NVTX_TEXT(nvtxDomainCreate)
#define nvtxDomainRegisterString RULES_HIP_NVTX_TEXT(nvtxDomainRegisterString)
#define nvtxDomainNameCategory RULES_HIP_NVTX_TEXT(nvtxDomainNameCategory)
#define nvtxNameCategory RULES_HIP_NVTX_TEXT(nvtxNameCategory)
#define nvtxNameOsThread RULES_HIP_NVTX_TEXT(nvtxNameOsThread)
#define nvtxNameCudaDevice RULES_HIP_NVTX_TEXT(nvtxNameCudaDevice)
#define nvtxNameCudaStream RULES_HIP_NVTX_TEXT(nvtxNameCudaStream)
#define nvtxNameCudaEvent RULES_HIP_NVTX_TEXT(nvtxNameCudaEvent)
#define nvtxNameCuDevice RULES_HIP_NVTX_TEXT(nvtxNameCuDevice)
#define nvtxNameCuContext RULES_HIP_NVTX_TEXT(nvtxNameCuContext)
#define nvtxNameCuStream RULES_HIP_NVTX_TEXT(nvtxNameCuStream)
#define nvtxNameCuEvent RULES_HIP_NVTX_TEXT(nvtxNameCuEvent)

#endif
