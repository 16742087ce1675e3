"""Building blocks that know nothing of Deskmate."""
