"""From outputs to a mark and a message for each question. No student code runs here."""
