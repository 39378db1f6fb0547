"""Bots for Big Two."""
