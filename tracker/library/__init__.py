"""What a GM keeps between fights, as files that he can read: fighters, encounters and rules."""
