"""Code that runs only in child processes. The parent names these modules by string and never imports them."""
