"""All that talks to a model: cards, the client, and the reading of its answers."""
