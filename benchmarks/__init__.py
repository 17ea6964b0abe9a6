"""The benchmarks. Each script runs alone, and adds its figures to reports/benchmark.md."""
