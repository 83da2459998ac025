"""Making and advancing a runner."""
