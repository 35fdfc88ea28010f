"""One module for each command. `main(arguments)` talks to the user and returns the exit status."""
