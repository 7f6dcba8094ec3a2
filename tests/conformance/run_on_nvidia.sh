#!/bin/bash
# Builds the conformance programs with nvcc and runs them on this machine's NVIDIA GPU, which must
# have compute capability 9.0 or later. That confirms what they expect. With --record, it first rewrites the
# digests that the sweeps compare with.
set -euo pipefail

cd "$(dirname "$0")/../.."
programs=${PROGRAMS:-$(mktemp -d)}
sources=(tests/conformance/{warp,device}/*_test.cu tests/conformance/cases/testdata/*_test.cu tests/conformance/{api,libraries}/*_test.c[cu])

program_of() { echo "$programs/${1//\//_}.bin"; }

builds=()
for source in "${sources[@]}"; do
  case $source in
    */runtime_test.cu) rest=(tests/conformance/api/runtime_in_c.c) ;;
    */driver_test.cc) rest=(-lcuda) ;;
    # Thrust takes any file that nvcc drives for a CUDA file.
    */thrust_test.cu) rest=(-x cu tests/conformance/libraries/thrust_on_host.cc) ;;
    */nccl_test.cu) rest=(-lnccl) ;;
    */libraries/*) rest=(-lcublas -lcublasLt -lcufft -lcurand -lcusolver -lcusparse) ;;
    *) rest=(tests/conformance/device/host_types.cc) ;;
  esac
  nvcc -std=c++17 -arch=native -I. -o "$(program_of "$source")" "$source" "${rest[@]}" &
  builds+=($!)
done
for build in "${builds[@]}"; do wait "$build"; done

status=0
for source in "${sources[@]}"; do
  if [[ ${1:-} == --record ]] && grep -q sweep::Session "$source"; then
    "$(program_of "$source")" --digests >"tests/conformance/device/testdata/$(basename "$source" _test.cu).digests"
  fi
  if "$(program_of "$source")"; then echo "PASSED $source"; else
    echo "FAILED $source"
    status=1
  fi
done
exit "$status"
