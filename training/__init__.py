"""Scripts that rebuild the shipped weights. The packages never import them."""
