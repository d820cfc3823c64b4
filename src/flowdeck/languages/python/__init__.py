"""Python to the tree, in four stages: names/, drafting/, analysis/ and tidying/. reader.py runs them."""
