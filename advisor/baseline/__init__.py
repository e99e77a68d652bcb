"""Compares a candidate with its baseline, and reads and writes baseline files."""

from advisor.baseline.compare import compare
from advisor.baseline.file import baseline_text, is_baseline, read_baseline

__all__ = ["baseline_text", "compare", "is_baseline", "read_baseline"]
