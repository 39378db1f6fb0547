"""Maps the values of the rules to protobuf messages and back."""
