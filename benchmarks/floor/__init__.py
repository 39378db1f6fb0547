"""What gRPC alone costs: the same traffic as a match, with no rules, tokens or storage."""
