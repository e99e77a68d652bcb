"""Reports and metric tables for a terminal."""
