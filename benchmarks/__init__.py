"""Each figure beside its reference, from the same run. docs/benchmarks.md has the method."""
