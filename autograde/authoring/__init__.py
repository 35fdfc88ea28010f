"""Starting an assignment, checking it, and writing the copy that students get."""
