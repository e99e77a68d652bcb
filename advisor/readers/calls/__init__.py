"""What the host did, from a trace or a database: who launched each task, and what it waited for."""
