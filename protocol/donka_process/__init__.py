"""What Donka's programs need in order to run as processes, written once for all of them."""
