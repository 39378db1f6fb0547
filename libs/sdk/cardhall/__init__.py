"""The Python client for Cardhall."""
