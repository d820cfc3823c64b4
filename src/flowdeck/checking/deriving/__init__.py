"""Works out checks from a solution and its examples: which entries to try, and what to look for."""
