"""From the aspects found in many reviews to what they come to: topics, shares and quotes."""
