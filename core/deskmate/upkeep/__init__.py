"""Work in the background: the runner of the durable queue, the watcher of folders, and repair."""
