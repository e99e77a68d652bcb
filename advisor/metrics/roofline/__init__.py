"""The least time in which the chip could do each kernel's work."""
