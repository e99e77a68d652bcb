"""Zip, tar and compressed files, unpacked within limits."""
