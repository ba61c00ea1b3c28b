"""One model of the table, which tells what is in play and where a card may lie unread."""
