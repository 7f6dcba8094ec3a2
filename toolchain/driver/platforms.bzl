"""The platforms that the driver is built for. Bazel fetches only that of the execution platform."""

# By the name of the driver's repository.
DRIVER_PLATFORMS = {
    "hip_driver_linux_aarch64": struct(cpu = "aarch64", goarch = "arm64", os = "linux"),
    "hip_driver_linux_x86_64": struct(cpu = "x86_64", goarch = "amd64", os = "linux"),
    "hip_driver_windows_x86_64": struct(cpu = "x86_64", goarch = "amd64", os = "windows"),
}
