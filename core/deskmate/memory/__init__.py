"""The memory parts, and the upkeep that feeds them."""
