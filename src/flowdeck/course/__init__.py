"""The assignments: their catalog, verification, hand-ins and site."""
