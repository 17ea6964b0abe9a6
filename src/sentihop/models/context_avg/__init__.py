"""ContextAVG, the memory network without attention."""
