"""A pretrained transformer, fine-tuned to judge aspects and to find them."""
