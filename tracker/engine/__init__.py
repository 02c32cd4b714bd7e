"""The exchange that all games share: sealed picks, the agenda, questions and dice."""
