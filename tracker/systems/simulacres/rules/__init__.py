"""The rules as pure functions. The steps, the odds and the cards all call these."""
