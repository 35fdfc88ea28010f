"""What the marking page, the feedback pages and the class report share."""
