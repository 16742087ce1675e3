"""Work in the background: the runner of the durable queue, its backlog, the watcher of folders, and repair."""
