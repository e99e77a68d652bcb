"""From the paths that a user gives to captures, with every file accounted for."""
