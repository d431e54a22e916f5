"""Synthetic data and the benchmarks that run on it."""
