"""Decides where each block ends, whether a word, a brace or only the indentation marks it.

A line can often be taken in two ways: a While may head a loop or end a Do, and a line that is indented less may end
a block or just be untidy. So several guesses are carried along, each with a cost for what it has had to overlook,
and the cheapest one that closes every block wins. Indentation therefore never overrules the End words.

The result is the same lines, well formed: every Opening has its Closing, or for a Do its Testing.
"""
