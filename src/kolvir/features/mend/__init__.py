"""Mending an older ruling by a new one."""
