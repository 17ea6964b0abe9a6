"""The deep memory network of Tang, Qin and Liu 2016."""
