"""The benchmarks. `benchmarks/run` builds what they need and starts them."""
