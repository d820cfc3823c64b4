"""Builds what browsers are sent: the scripts in web/, and Python for the workbench.

It is run in a checkout, and when a wheel is built; a wheel carries the results. So it uses only the standard library.
"""
