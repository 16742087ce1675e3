"""What `markdown.view.MarkdownView` is made of: Markdown becomes lines, and lines become a text document."""
