"""From a lobby before and after a change, and the events between, to the messages for each chat."""
