"""Pieces that the pictures are made of. Most are cached and shared: never draw on one."""
