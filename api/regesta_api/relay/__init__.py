"""Lets a command act on a project that another process holds open.

The store admits one process. The one that has it listens on loopback, and leaves its port and a
secret in the project's private folder. A command that finds the project busy calls the same
library methods there, as the same account, with arguments and results carried as JSON.
"""
