"""The durable queue's runner, and the repair of what is derived."""
