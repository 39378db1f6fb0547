"""The client's calls, a module for each concern. `AsyncClient` gathers them."""
