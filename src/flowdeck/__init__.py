"""Flowcharts and pseudocode generated from Python. The command line is the public interface."""
