"""The Bot API: the client, updates coming in, and messages going out. It knows no game."""
