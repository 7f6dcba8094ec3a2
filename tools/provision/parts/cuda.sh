# shellcheck shell=bash
# NVIDIA's toolkit, for builds that ask for it. Its programs need driver 580 or later.

# shellcheck source=tools/provision/sources.sh
source "$RULES_HIP_ROOT/tools/provision/sources.sh"

# Not cuda-toolkit, which brings a host compiler and the profilers too.
conda_install "$1" cuda-version=13.0 cuda-nvcc-impl cuda-cccl cuda-cudart-dev cuda-driver-dev cuda-nvrtc-dev cuda-nvtx-dev \
  cuda-profiler-api libcublas-dev libcufft-dev libcurand-dev libcusolver-dev libcusparse-dev nccl

# NVML is the driver's, and goes with any toolkit. Not every mirror has the release of 13.0.
conda_install "$PWD/nvml" cuda-nvml-dev=12.9
cp -RL --update nvml/targets "$1"
