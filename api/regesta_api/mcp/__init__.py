"""The Model Context Protocol: the tools with which an agent reads and proposes."""
