#!/bin/bash
# Builds the programs of this folder with nvcc and runs them on this machine's NVIDIA GPU, which must be a Hopper.
# That confirms what they expect. With --record, it first rewrites the answers that the sweeps compare with.
set -euo pipefail

cd "$(dirname "$0")/../.."
programs=$(mktemp -d)
trap 'rm -r "$programs"' EXIT
sweeps=(formulas effects)

for sweep in "${sweeps[@]}"; do
  ${GENERATE:-go run ./tests/ptx/sweep/generate} "$sweep" >"$programs/$sweep.cu"
done
builds=()
for source in tests/ptx/{,testdata/}*_test.cu "$programs"/*.cu; do
  nvcc -std=c++17 -arch=native -split-compile=0 -I. -Itests/support/case -o "$programs/$(basename "$source" .cu).bin" "$source" &
  builds+=($!)
done
for build in "${builds[@]}"; do wait "$build"; done

if [[ ${1:-} == --record ]]; then
  for sweep in "${sweeps[@]}"; do "$programs/$sweep.bin" --answers >"tests/ptx/sweep/testdata/$sweep.answers"; done
fi
status=0
for program in "$programs"/*.bin; do
  name=$(basename "$program" .bin)
  if ANSWERS=tests/ptx/sweep/testdata/$name.answers "$program"; then echo "PASSED $name"; else
    echo "FAILED $name"
    status=1
  fi
done
exit "$status"
