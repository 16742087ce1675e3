"""The frame around the pages: start-up, the main window, and the way to the core and back."""
