"""Generates the material that the site includes, before MkDocs runs."""
