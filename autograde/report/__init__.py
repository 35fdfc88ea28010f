"""One page for the instructor, on how the class did."""
