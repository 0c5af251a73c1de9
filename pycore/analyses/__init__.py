"""What people ask next: planning, thresholds, two models, map areas."""
