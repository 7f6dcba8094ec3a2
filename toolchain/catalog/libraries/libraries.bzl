"""The one table of ROCm components and of the CUDA libraries that they stand in for.

The text between the triple quotes is JSON, so that libraries.go can embed this file and read the same data.
That file documents the fields.
"""

_TABLE = json.decode("""
{
  "rocm": [
    {"name": "hip", "title": "HIP", "headers": ["hip"], "library": "amdhip64", "cpu": true},
    {"name": "hipblas", "title": "hipBLAS", "headers": ["hipblas", "hipblas-common"], "library": "hipblas", "data": ["rocblas/library", "hipblaslt/library"], "cpu": true},
    {"name": "hipblaslt", "title": "hipBLASLt", "headers": ["hipblaslt", "hipblaslt-export.h", "hipblaslt-version.h"], "library": "hipblaslt", "data": ["hipblaslt/library"], "deps": ["hipblas"], "cpu": true},
    {"name": "hipcub", "title": "hipCUB", "headers": ["hipcub"], "deps": ["rocprim"], "cpu": true},
    {"name": "hipfft", "title": "hipFFT", "headers": ["hipfft"], "library": "hipfft", "cpu": true},
    {"name": "hiprand", "title": "hipRAND", "headers": ["hiprand"], "library": "hiprand", "deps": ["hiprand_kernel"], "cpu": true},
    {"name": "hiprand_kernel", "title": "hipRAND's device functions", "headers": ["rocrand", "hiprand"], "cpu": true},
    {"name": "hipsolver", "title": "hipSOLVER", "headers": ["hipsolver"], "library": "hipsolver", "deps": ["hipblas", "hipsparse"]},
    {"name": "hipsparse", "title": "hipSPARSE", "headers": ["hipsparse"], "library": "hipsparse", "cpu": true},
    {"name": "rccl", "title": "RCCL", "headers": ["rccl"], "library": "rccl", "linux_only": true, "cpu": true},
    {"name": "rocprim", "title": "rocPRIM", "headers": ["rocprim"], "cpu": true},
    {"name": "rocthrust", "title": "rocThrust", "headers": ["thrust"], "deps": ["rocprim"], "cpu": true},
    {"name": "roctx", "title": "roctx", "headers": ["roctracer"], "library": "roctx64", "linux_only": true, "cpu": true},
    {"name": "rocwmma", "title": "rocWMMA", "headers": ["rocwmma"], "cpu": true}
  ],
  "cuda": [
    {"name": "runtime", "title": "CUDA runtime and driver", "rocm": ["hip"], "headers": ["builtin_types.h", "channel_descriptor.h", "common_functions.h", "cooperative_groups.h", "cooperative_groups/", "crt/", "cuComplex.h", "cuda.h", "cuda/", "cudaGL.h", "cudaProfiler.h", "cuda_bf16.h", "cuda_bf16.hpp", "cuda_device_runtime_api.h", "cuda_fp16.h", "cuda_fp16.hpp", "cuda_fp8.h", "cuda_fp8.hpp", "cuda_gl_interop.h", "cuda_pipeline.h", "cuda_pipeline_primitives.h", "cuda_profiler_api.h", "cuda_runtime.h", "cuda_runtime_api.h", "cuda_stdint.h", "cuda_surface_types.h", "cuda_texture_types.h", "device_atomic_functions.h", "device_double_functions.h", "device_functions.h", "device_launch_parameters.h", "device_types.h", "driver_functions.h", "driver_types.h", "host_config.h", "host_defines.h", "library_types.h", "math_constants.h", "math_functions.h", "mma.h", "nv/", "nvfunctional", "sm_20_atomic_functions.h", "sm_20_intrinsics.h", "sm_30_intrinsics.h", "sm_32_atomic_functions.h", "sm_32_intrinsics.h", "sm_35_atomic_functions.h", "sm_35_intrinsics.h", "sm_60_atomic_functions.h", "sm_61_intrinsics.h", "surface_functions.h", "surface_indirect_functions.h", "surface_types.h", "texture_fetch_functions.h", "texture_indirect_functions.h", "texture_types.h", "vector_functions.h", "vector_functions.hpp", "vector_types.h"]},
    {"name": "cub", "title": "CUB", "rocm": ["hipcub"], "headers": ["cub/"]},
    {"name": "cublas", "title": "cuBLAS", "rocm": ["hipblas"], "headers": ["cublas.h", "cublas_api.h", "cublas_v2.h"]},
    {"name": "cublaslt", "title": "cuBLASLt", "rocm": ["hipblaslt"], "deps": ["cublas"], "headers": ["cublasLt.h"]},
    {"name": "cufft", "title": "cuFFT", "rocm": ["hipfft"], "headers": ["cufft.h", "cufftXt.h"]},
    {"name": "curand", "title": "cuRAND", "rocm": ["hiprand"], "deps": ["curand_kernel"], "functions": "^curand(Create|Destroy|Generate|Get|Set)", "headers": ["curand.h"]},
    {"name": "curand_kernel", "title": "cuRAND's device functions", "rocm": ["hiprand_kernel"], "headers": ["curand_discrete.h", "curand_discrete2.h", "curand_globals.h", "curand_kernel.h", "curand_lognormal.h", "curand_mrg32k3a.h", "curand_mtgp32.h", "curand_mtgp32_host.h", "curand_mtgp32_kernel.h", "curand_mtgp32dc_p_11213.h", "curand_normal.h", "curand_normal_static.h", "curand_philox4x32_x.h", "curand_poisson.h", "curand_precalc.h", "curand_uniform.h"]},
    {"name": "cusolver", "title": "cuSOLVER", "rocm": ["hipsolver"], "deps": ["cublas", "cusparse"], "headers": ["cusolverDn.h", "cusolverRf.h", "cusolverSp.h", "cusolver_common.h"]},
    {"name": "cusparse", "title": "cuSPARSE", "rocm": ["hipsparse"], "headers": ["cusparse.h", "cusparse_v2.h"]},
    {"name": "nccl", "title": "NCCL", "rocm": ["rccl"], "headers": ["nccl.h"]},
    {"name": "nvml", "title": "NVML", "rocm": ["hip"], "partial": true, "headers": ["nvml.h"]},
    {"name": "nvrtc", "title": "NVRTC", "rocm": ["hip"], "headers": ["nvrtc.h"]},
    {"name": "nvtx", "title": "NVTX", "rocm": ["roctx"], "headers": ["nvToolsExt.h", "nvToolsExtCuda.h", "nvToolsExtCudaRt.h", "nvtx3/"]},
    {"name": "thrust", "title": "Thrust", "rocm": ["rocthrust"], "headers": ["thrust/"]}
  ],
  "unsupported": [
    {"title": "cuDNN", "headers": ["cudnn.h", "cudnn_backend.h", "cudnn_frontend.h", "cudnn_graph.h", "cudnn_version.h"], "advice": "Use MIOpen, or build without this feature."},
    {"title": "PTX linking", "headers": ["nvJitLink.h", "nvFatbin.h", "nvPTXCompiler.h", "nvvm.h"], "advice": "Compile all the device code as one source, with NVRTC or hip_module."},
    {"title": "The rest of libcu++", "headers": ["cuda/memory_resource", "cuda/ptx", "cuda/std/bitset", "cuda/std/inplace_vector", "cuda/std/ranges"], "advice": "Use the C++ standard library or Thrust."},
    {"title": "The C interface of asynchronous barriers", "headers": ["cuda_awbarrier.h", "cuda_awbarrier_primitives.h"], "advice": "Use cuda::barrier from <cuda/barrier>."},
    {"title": "CUTLASS", "headers": ["cutlass/", "cute/"], "advice": "Use Composable Kernel or hipBLASLt."},
    {"title": "NVBLAS", "headers": ["nvblas.h"], "advice": "Include cublas_v2.h and call cublasCreate."},
    {"title": "Floats of four and six bits", "headers": ["cuda_fp4.h", "cuda_fp6.h"], "advice": "Use hip/hip_fp4.h or hip/hip_fp6.h of ROCm 7, or build without this feature."},
    {"title": "Libraries for several GPUs", "headers": ["cublasXt.h", "cublasmp.h", "cufftMp.h", "cusolverMg.h", "cusolverMp.h"], "advice": "Use the library for one GPU, and divide the work in the program."},
    {"title": "cuSOLVER's low-level sparse API", "headers": ["cusolverSp_LOWLEVEL_PREVIEW.h"], "advice": "Use cusolverSp.h or rocSOLVER."},
    {"title": "cuFFTW", "headers": ["cufftw.h"], "advice": "Use cufft.h, or FFTW itself."},
    {"title": "cuSPARSELt", "headers": ["cusparseLt.h"], "advice": "Use hipSPARSELt, or build without this feature."},
    {"title": "cuTENSOR", "headers": ["cutensor.h", "cutensorMg.h"], "advice": "Use hipTensor, or build without this feature."},
    {"title": "cuDSS", "headers": ["cudss.h"], "advice": "Use rocSOLVER or rocALUTION, or build without this feature."},
    {"title": "cuFile", "headers": ["cufile.h"], "advice": "Read into pinned host memory and copy from there."},
    {"title": "NVSHMEM", "headers": ["nvshmem.h", "nvshmemx.h"], "advice": "Use rocSHMEM or NCCL, or build without this feature."},
    {"title": "CUPTI", "headers": ["cupti.h", "cupti_activity.h", "cupti_callbacks.h", "cupti_profiler_target.h", "cupti_target.h", "nvperf_host.h"], "advice": "Use ROCprofiler-SDK, or build without this feature."},
    {"title": "NPP", "headers": ["npp.h", "nppcore.h", "nppdefs.h", "nppi.h", "nppi_arithmetic_and_logical_operations.h", "nppi_color_conversion.h", "nppi_data_exchange_and_initialization.h", "nppi_filtering_functions.h", "nppi_geometry_transforms.h", "nppi_statistics_functions.h", "nppi_support_functions.h", "npps.h"], "advice": "Use RPP, or build without this feature."},
    {"title": "nvJPEG", "headers": ["nvjpeg.h", "nvjpeg2k.h"], "advice": "Use rocJPEG, or build without this feature."},
    {"title": "The video codec SDK", "headers": ["cuviddec.h", "nvcuvid.h", "nvEncodeAPI.h"], "advice": "Use rocDecode or VA-API, or build without this feature."},
    {"title": "TensorRT", "headers": ["NvInfer.h", "NvInferRuntime.h", "NvOnnxParser.h"], "advice": "Use MIGraphX, or build without this feature."},
    {"title": "OptiX", "headers": ["optix.h", "optix_stubs.h"], "advice": "Use HIP RT, or build without this feature."},
    {"title": "Direct3D, EGL, VDPAU, NvSci and DLA interop", "headers": ["cudaD3D9.h", "cudaD3D10.h", "cudaD3D11.h", "cudaEGL.h", "cudaVDPAU.h", "cuda_d3d9_interop.h", "cuda_d3d10_interop.h", "cuda_d3d11_interop.h", "cuda_egl_interop.h", "cuda_vdpau_interop.h", "cudla.h", "nvscibuf.h", "nvscisync.h"], "advice": "Share memory through cuda_gl_interop.h or cudaImportExternalMemory."},
    {"title": "The driver's entry points by address", "headers": ["cudaTypedefs.h"], "advice": "Include cuda.h and call the functions by name."},
    {"title": "The occupancy calculator", "headers": ["cuda_occupancy.h"], "advice": "Call cudaOccupancyMaxActiveBlocksPerMultiprocessor."}
  ]
}
""")

ROCM_COMPONENTS = {entry["name"]: entry for entry in _TABLE["rocm"]}

CUDA_LIBRARIES = {entry["name"]: entry for entry in _TABLE["cuda"]}

UNSUPPORTED_LIBRARIES = _TABLE["unsupported"]
