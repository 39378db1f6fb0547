"""The matchmaker: players, lobbies, queues and ratings."""
