"""Measures Trellis beside upstream."""
