"""Builds a program's services and screens. This is the one place that knows them all."""
