"""The environment that decides which GPUs this package lists."""

# With these a user says which GPUs to use, and how. On Windows a program in the SDK lists them.
GPU_VARIABLES = [
    "CUDA_VISIBLE_DEVICES",
    "HIP_PATH",
    "HIP_VISIBLE_DEVICES",
    "HSA_ENABLE_DXG_DETECTION",
    "HSA_OVERRIDE_GFX_VERSION",
    "HSA_XNACK",
    "ROCM_PATH",
    "ROCR_VISIBLE_DEVICES",
    "RULES_HIP_SYSTEM_ROOT",
]
