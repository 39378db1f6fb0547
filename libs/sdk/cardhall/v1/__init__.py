"""Stubs made from the protos by `make generate`."""
