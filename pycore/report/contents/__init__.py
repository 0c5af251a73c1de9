"""What each calculator reports, as sections of the neutral Report."""
