load("@rules_hip//rules:defs.bzl", "hip_library")

project_library = hip_library
