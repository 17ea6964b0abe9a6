"""From raw text to sentences, words and parses."""
