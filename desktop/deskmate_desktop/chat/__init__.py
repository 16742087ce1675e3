"""The Chat page.

`page` joins the parts. `composer` submits a text, `session` hands it to the core on a worker, and each event that comes
back updates an `exchange`. `transcript` shows that, and then the stored messages, which `stretch` loads.
"""
