"""What a GM keeps between fights, in readable files: fighters, encounters and rules."""
