"""One folder for each assignment. Nothing here imports the rest of flowdeck."""
