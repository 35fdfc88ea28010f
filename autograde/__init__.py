"""What instructors run: the rsq command."""
