"""The defaults of the cuda_arch and cuda_version attributes. They are JSON, so that nvcc.go can embed them."""

DEFAULT_CLAIMS = json.decode("""
{"cuda_arch": 800, "cuda_version": 12040}
""")
