"""The cost model: from a kernel's shapes to its work, and from that to its floor."""
