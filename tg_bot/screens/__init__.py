"""What players see: pure functions from a view and a language to text, buttons or a picture."""
