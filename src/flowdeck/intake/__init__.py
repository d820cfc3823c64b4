"""Turns what people hand in into texts: files in any encoding, Word documents, folders and zips."""
