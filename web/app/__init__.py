"""The page: calculators as plain state, and `browser`, the one seam to the DOM."""
