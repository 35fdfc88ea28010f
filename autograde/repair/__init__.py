"""From a student's folder to notebooks that can be run. Nothing in the folder is trusted."""
