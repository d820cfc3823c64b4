"""From the tree to laid-out charts, .dot files and pictures."""
