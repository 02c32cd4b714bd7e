"""Each piece of work beside its yardstick, in turns, so that both meet the same machine."""
