"""Game files, to and from the model."""
