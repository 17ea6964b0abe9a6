"""Loading a bundle, and the work of predict, evaluate, explain and export."""
