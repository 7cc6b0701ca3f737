"""Talk: scenes, speech, private talks, letters, and plain words to and from the GM."""
