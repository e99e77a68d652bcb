"""Plumbing that knows nothing of profiles: errors, messages, files, text and columns."""
