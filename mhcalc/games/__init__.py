"""Games built from their rules. No answer is kept here."""
