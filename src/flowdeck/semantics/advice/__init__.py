"""Warns about the mistakes that cost marks. A program with a warning still charts and runs.

A warning on a right program does more harm than a mistake that is missed, so each check keeps quiet when in doubt.
"""
