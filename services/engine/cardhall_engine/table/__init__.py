"""A table and the changes that it goes through: pure functions of the table and the time."""
