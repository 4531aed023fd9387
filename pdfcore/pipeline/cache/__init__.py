"""Results on disk, found by the hash of what they were made from."""
