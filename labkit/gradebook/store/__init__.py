"""What a grades folder keeps: settings, code, results, rosters, and what people decided."""
