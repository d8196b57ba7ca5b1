"""The Mini App's side: sign-in, the socket and the page. It has no rule of its own."""
