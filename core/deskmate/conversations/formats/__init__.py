"""The formats of conversation history, one to a file. `reading` tells them apart and `writing` lists them."""
