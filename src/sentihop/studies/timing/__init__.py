"""The paper's Table 3, and the speed of each saved model."""
