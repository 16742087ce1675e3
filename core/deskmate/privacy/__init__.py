"""Remote models: which servers the user has set up, and what may go to them."""
