"""Follows kernels and cases through runs: their series, steps and drift."""
