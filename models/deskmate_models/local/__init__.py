"""Models that run on this computer. `runtime` is the part that runs in child processes."""
