"""The defaults of the compat, cuda_arch and cuda_version attributes. They are JSON, so that nvcc.go can embed them."""

DEFAULTS = json.decode("""
{"compat": "warp32", "cuda_arch": 800, "cuda_version": 12040}
""")
