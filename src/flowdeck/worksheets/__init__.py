"""Worksheets and their keys. Whatever a key says has been seen in a run of the charts that are printed."""
