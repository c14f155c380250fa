"""Zhang et al. 2017 (arXiv:1710.08015): concept transitions. Equation numbers are its own."""
