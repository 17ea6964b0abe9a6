"""The sentence CNN of Abdulnabi and Altun 2016."""
