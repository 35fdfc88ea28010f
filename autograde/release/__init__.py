"""From source/ to release/ and the gradebook. Nothing changes until every check has passed."""
