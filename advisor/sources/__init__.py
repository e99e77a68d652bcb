"""Finds where kernels are defined, from their names."""

from advisor.sources.search import Definitions, Kernel, find_definitions

__all__ = ["Definitions", "Kernel", "find_definitions"]
