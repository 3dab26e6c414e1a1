"""What the receiver of a link sees: the welcome, a table to learn and play at, and a note to send back."""
