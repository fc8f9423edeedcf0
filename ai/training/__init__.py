"""Makes the networks, and measures the AI and the coach. It runs from the checkout alone."""
