"""All of the environment that a search with no root reads. It is JSON, so that find.go can embed it."""

SEARCH_VARIABLES = json.decode("""
["HIP_CLANG_PATH", "HIP_DEVICE_LIB_PATH", "HIP_PATH", "PATH", "ROCM_PATH", "RULES_HIP_FALLBACK_ROCM", "RULES_HIP_SYSTEM_ROOT"]
""")
