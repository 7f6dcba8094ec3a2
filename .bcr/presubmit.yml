# The registry's machines have no ROCm, so it builds what needs none. .ci/run tests all of tests/smoke.
bcr_test_module:
  module_path: tests/smoke
  matrix:
    platform: [debian11, ubuntu2404]
    bazel: [7.x, 9.x]
  tasks:
    smoke:
      name: Smoke module
      platform: ${{ platform }}
      bazel: ${{ bazel }}
      build_targets:
        - "//:gazelle"
        - "//:macros_doc"
      test_targets:
        - "//:blocks_test"
