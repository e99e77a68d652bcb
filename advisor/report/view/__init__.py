"""What the terminal, Markdown and HTML reports say, as plain text that each of them escapes."""
