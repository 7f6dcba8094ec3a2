"""The rules of rules_hip. docs/reference.md describes them."""

load("//rules/private:binary.bzl", _hip_binary = "hip_binary")
load("//rules/private:library.bzl", _hip_library = "hip_library")
load("//rules/private:test.bzl", "hip_test_macro")

hip_binary = _hip_binary
hip_library = _hip_library
hip_test = hip_test_macro
