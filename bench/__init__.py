"""Speed, memory and quality, measured beside other readers."""
