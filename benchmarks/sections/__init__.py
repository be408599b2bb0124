"""Each section is a function of a Bench, and prints its docstring and some Markdown tables."""
