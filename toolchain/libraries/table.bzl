"""The one table of ROCm components and of the CUDA libraries that they stand in for.

The text between the triple quotes is JSON, so that libraries.go can embed this file and read the same data.
That file documents the fields.
"""

_TABLE = json.decode("""
{
  "rocm": [
    {"name": "hip", "title": "HIP", "headers": ["hip"], "library": "amdhip64", "cpu": true},
    {"name": "hipblas", "title": "hipBLAS", "headers": ["hipblas", "hipblas-common"], "library": "hipblas", "data": ["rocblas/library"], "cpu": true},
    {"name": "hipblaslt", "title": "hipBLASLt", "headers": ["hipblaslt", "hipblaslt-export.h", "hipblaslt-version.h"], "library": "hipblaslt", "data": ["hipblaslt/library"], "deps": ["hipblas"], "cpu": true},
    {"name": "hipcub", "title": "hipCUB", "headers": ["hipcub"], "deps": ["rocprim"], "cpu": true},
    {"name": "hipfft", "title": "hipFFT", "headers": ["hipfft"], "library": "hipfft"},
    {"name": "hiprand", "title": "hipRAND", "headers": ["hiprand"], "library": "hiprand", "deps": ["hiprand_kernel"]},
    {"name": "hiprand_kernel", "title": "hipRAND's device functions", "headers": ["rocrand", "hiprand"], "cpu": true},
    {"name": "hipsolver", "title": "hipSOLVER", "headers": ["hipsolver"], "library": "hipsolver", "deps": ["hipblas", "hipsparse"]},
    {"name": "hipsparse", "title": "hipSPARSE", "headers": ["hipsparse"], "library": "hipsparse"},
    {"name": "rccl", "title": "RCCL", "headers": ["rccl"], "library": "rccl", "linux_only": true},
    {"name": "rocprim", "title": "rocPRIM", "headers": ["rocprim"], "cpu": true},
    {"name": "rocthrust", "title": "rocThrust", "headers": ["thrust"], "deps": ["rocprim"], "cpu": true},
    {"name": "roctx", "title": "roctx", "headers": ["roctracer"], "library": "roctx64", "linux_only": true, "cpu": true},
    {"name": "rocwmma", "title": "rocWMMA", "headers": ["rocwmma"]}
  ],
  "cuda": [
    {"name": "runtime", "title": "CUDA runtime and driver", "rocm": ["hip"], "headers": ["cuda.h", "cuda_runtime.h", "cuda_runtime_api.h", "cuda_fp16.h", "cuda_bf16.h", "cuda_profiler_api.h", "cooperative_groups.h", "cooperative_groups/", "device_launch_parameters.h"]},
    {"name": "cub", "title": "CUB", "rocm": ["hipcub"], "headers": ["cub/"]},
    {"name": "cublas", "title": "cuBLAS", "rocm": ["hipblas"], "headers": ["cublas.h", "cublas_api.h", "cublas_v2.h"]},
    {"name": "cublaslt", "title": "cuBLASLt", "rocm": ["hipblaslt"], "deps": ["cublas"], "headers": ["cublasLt.h"]},
    {"name": "cufft", "title": "cuFFT", "rocm": ["hipfft"], "headers": ["cufft.h", "cufftXt.h"]},
    {"name": "curand", "title": "cuRAND", "rocm": ["hiprand"], "headers": ["curand.h"]},
    {"name": "curand_kernel", "title": "cuRAND's device functions", "rocm": ["hiprand_kernel"], "headers": ["curand_kernel.h"]},
    {"name": "cusolver", "title": "cuSOLVER", "rocm": ["hipsolver"], "deps": ["cublas", "cusparse"], "headers": ["cusolverDn.h", "cusolverSp.h", "cusolver_common.h"]},
    {"name": "cusparse", "title": "cuSPARSE", "rocm": ["hipsparse"], "headers": ["cusparse.h", "cusparse_v2.h"]},
    {"name": "nccl", "title": "NCCL", "rocm": ["rccl"], "headers": ["nccl.h"]},
    {"name": "nvtx", "title": "NVTX", "rocm": ["roctx"], "headers": ["nvToolsExt.h", "nvToolsExtCudaRt.h", "nvtx3/"]},
    {"name": "thrust", "title": "Thrust", "rocm": ["rocthrust"], "headers": ["thrust/"]}
  ],
  "unsupported": [
    {"title": "cuDNN", "headers": ["cudnn.h", "cudnn_frontend.h"], "advice": "Use MIOpen, or build without this feature."},
    {"title": "NVML", "headers": ["nvml.h"], "advice": "Use AMD SMI, or build without this feature."},
    {"title": "NVRTC", "headers": ["nvrtc.h"], "advice": "Use hipRTC, or compile the kernels ahead of time."}
  ]
}
""")

ROCM_COMPONENTS = {entry["name"]: entry for entry in _TABLE["rocm"]}

CUDA_LIBRARIES = {entry["name"]: entry for entry in _TABLE["cuda"]}
