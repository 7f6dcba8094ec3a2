"""Libraries that are installed on the machine. This is apart from defs.bzl since loading it searches the machine."""

load("//rules/private:installed.bzl", _hip_installed_library = "hip_installed_library")

hip_installed_library = _hip_installed_library
