"""Reduces a capture's launches to a Summary. No later stage sees a single launch."""
