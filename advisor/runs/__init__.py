"""What several summaries are to each other: ranks, metric groups or repeats."""
