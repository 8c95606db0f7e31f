"""The mathematics: frozen values and pure functions, with no Qt."""
