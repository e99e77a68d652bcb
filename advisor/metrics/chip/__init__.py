"""Which chip a capture ran on."""
