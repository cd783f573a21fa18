"""What the garden's games share: what is in each hole, what is away, the search, and the box's own pace."""
