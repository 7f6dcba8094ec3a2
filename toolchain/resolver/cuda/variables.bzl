"""All of the environment that a search for a CUDA toolkit reads. It is JSON, so that find.go can embed it."""

CUDA_SEARCH_VARIABLES = json.decode("""
["CUDA_HOME", "CUDA_PATH", "PATH", "RULES_HIP_FALLBACK_CUDA", "RULES_HIP_SYSTEM_ROOT"]
""")
