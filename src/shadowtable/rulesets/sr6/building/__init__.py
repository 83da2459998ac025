"""The priority builder, and karma in play."""
