"""Stage 3: what is sure to hold in every run of a draft."""
