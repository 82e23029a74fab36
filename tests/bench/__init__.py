"""The benchmarks. `python -m tests.bench [NAME...]` runs the modules named, or all."""
