"""Games, mixes and trees as frozen, labelled data."""
