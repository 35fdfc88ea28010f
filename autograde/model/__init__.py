"""What the instructor defined, and what grading makes of it."""
