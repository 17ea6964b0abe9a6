"""The review tool: from raw reviews to findings. The study imports nothing of it."""
