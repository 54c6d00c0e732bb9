"""What the columns of a user's own table are."""
