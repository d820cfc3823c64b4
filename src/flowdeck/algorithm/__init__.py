"""The tree that every notation is read into and written from, and the values it works on."""
