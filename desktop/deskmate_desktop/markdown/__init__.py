"""What `widgets.prose.Prose` is made of: Markdown becomes lines, and lines become a text document."""
