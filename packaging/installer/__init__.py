"""The installers. `freeze` makes a folder that runs without Python, and each system's module packs it."""
