"""The parts of a lesson's page that answer back: exercises, explorers and predictions."""
