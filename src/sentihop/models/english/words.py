"""Model-written lists of function words, and VADER's word scores (Hutto and Gilbert 2014)."""

from functools import cache

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

NEGATIONS = frozenset({"not", "n't", "nt", "no", "never", "nothing", "without", "hardly"})
NEGATION_REACH = 4  # words
CLAUSE_ENDS = frozenset({",", ".", ";", ":", "!", "?", "but", "although", "though", "however"})
COPULAS = frozenset({"is", "are", "was", "were"})
SUBJECTS = frozenset({"i", "we", "you", "they"})
DEGREES = frozenset(
    {"very", "really", "so", "too", "quite", "pretty", "super", "highly", "always"}
    | {"extremely", "incredibly", "absolutely"}
)


@cache
def vader() -> dict[str, float]:
    """Each word's score, from -1 to 1."""
    return {word: score / 4 for word, score in SentimentIntensityAnalyzer().lexicon.items()}
