"""The benchmark. benchmarks/run starts it."""
