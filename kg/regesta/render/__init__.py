"""Writes cited entries from claims, by rule."""
