"""The way from a learning management system's download to the file of marks that it imports."""
