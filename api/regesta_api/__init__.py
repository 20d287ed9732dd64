"""The ways in: command line and HTTP. Each parses, calls the library and presents."""
