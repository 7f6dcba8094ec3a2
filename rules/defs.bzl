"""The rules of rules_hip. docs/reference.md describes them."""

load("//rules/private/rules:binary.bzl", _hip_binary = "hip_binary")
load("//rules/private/rules:library.bzl", _hip_library = "hip_library")
load("//rules/private/rules:test.bzl", "hip_test_macro")

hip_binary = _hip_binary
hip_library = _hip_library
hip_test = hip_test_macro
