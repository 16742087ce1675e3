"""What may leave the computer, and forgetting: marks, the gate, and all that removes a thing with its traces."""
