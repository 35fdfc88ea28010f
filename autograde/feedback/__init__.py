"""One page for each student: their marks, their work and what to reread."""
