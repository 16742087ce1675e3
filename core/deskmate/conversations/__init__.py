"""Conversations as the user manages them, and their way in and out of Deskmate."""
