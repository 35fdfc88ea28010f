"""The marking page: hand marks for a whole class, one question at a time."""
