"""Quick ask: a small box over any program, and the system-wide key that opens it."""
