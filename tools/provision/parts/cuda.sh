# shellcheck shell=bash
# NVIDIA's toolkit, for builds that ask for it. Its programs need driver 580 or later.

# shellcheck source=tools/provision/sources.sh
source "$RULES_HIP_ROOT/tools/provision/sources.sh"

# Not cuda-toolkit, which brings a host compiler and the profilers too.
conda_install "$1" cuda-version=13.0 cuda-nvcc-impl cuda-cccl cuda-cudart-dev cuda-driver-dev cuda-nvrtc-dev cuda-nvtx-dev \
  cuda-profiler-api libcublas-dev libcufft-dev libcurand-dev libcusolver-dev libcusparse-dev nccl
