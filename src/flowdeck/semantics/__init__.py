"""What a tree means: what its names stand for, what its steps change, and where its values flow."""
