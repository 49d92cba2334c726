"""All that reads the process, such as flags and signals, or wires the parts together."""
