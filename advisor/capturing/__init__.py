"""Runs benchmarks under the vendor's profilers. Nothing else in advisor starts a user's program."""
