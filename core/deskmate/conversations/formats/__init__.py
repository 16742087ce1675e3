"""The formats of conversation history, one to a file. `registry` tells them apart."""
