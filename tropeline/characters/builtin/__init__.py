"""The built-in resolver: its network, what the network reads, and its shipped weights."""
