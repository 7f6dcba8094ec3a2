"""AMD's archives, by version."""

RELEASES = {}
