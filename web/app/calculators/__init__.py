"""Each calculator as typed text and view state. Nothing here needs a browser."""
