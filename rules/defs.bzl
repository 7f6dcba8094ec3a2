"""The rules of rules_hip. docs/reference.md describes them."""

load("//rules/private:binary.bzl", _hip_binary = "hip_binary")
load("//rules/private:configured.bzl", _hip_configured_file = "hip_configured_file")
load("//rules/private:library.bzl", "hip_library_macro")
load("//rules/private:module.bzl", _hip_module = "hip_module")
load("//rules/private:test.bzl", "hip_test_macro")

hip_binary = _hip_binary
hip_configured_file = _hip_configured_file
hip_library = hip_library_macro
hip_module = _hip_module
hip_test = hip_test_macro
