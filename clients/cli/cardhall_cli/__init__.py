"""The terminal client. It knows no rules: the server tells it all."""
