"""Serves the browser client, and passes Connect and gRPC-Web calls on to gRPC."""
