"""Self-play training. Only this package needs PyTorch."""
