"""What a button does, for the chat and the Mini App alike. It knows neither."""
