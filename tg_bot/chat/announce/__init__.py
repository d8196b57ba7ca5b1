"""From a lobby before and after a change, and the events between, to the posts for each chat."""
