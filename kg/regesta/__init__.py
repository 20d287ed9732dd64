"""Regesta: sourced claims from historical documents, and cited prose written from them."""
