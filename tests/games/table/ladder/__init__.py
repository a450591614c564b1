"""A third game, in as few lines as the site allows. Only a test installs it."""
