"""Reads the bits of Python's integers as a machine does."""


def signed(value, bits):
    return (value + 2 ** (bits - 1)) % 2**bits - 2 ** (bits - 1)
