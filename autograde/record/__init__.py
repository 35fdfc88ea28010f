"""Writing marks into nbgrader's gradebook, and reading the state of a class back from it."""
