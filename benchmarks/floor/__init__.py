"""What gRPC and the disk cost alone, under the traffic of a match but with no game."""
