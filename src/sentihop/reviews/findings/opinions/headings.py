"""A column whose heading says the verdict, so that a bare "Parking" under "Cons" is a complaint."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sentihop.predict.answers import Prediction
from sentihop.reviews.findings.opinions.finder import Finder
from sentihop.reviews.findings.reading.fillers import is_filler
from sentihop.reviews.findings.review import Mention
from sentihop.reviews.findings.summary import COMPLAINT, PRAISE, Span, poles_of

_SENTENCE = re.compile(r"\w(?:[^.!?\n]|\.(?=\d))*")
_ITEM = re.compile(
    r"(?:^|[,;/&+]|\band\b)\W*(?:(?:the|an?|our)\s+)?(?P<words>\w.*?)\W*?"
    r"(?=[,;/&+]|\band\b|$)",
    re.IGNORECASE,
)
# Words that make an item more than the name of a thing.
_CLAUSE = re.compile(
    r"\b(?:i|we|you|they|it|is|are|was|were|had|have|has|not|no|but|too|also|etc|however|though|"
    r"overall|otherwise|sorry|thanks?|yes|all|everything|(?:un)?fortunately|sadly|mostly|really)\b",
    re.IGNORECASE,
)
_NOTHING_TO_SAY = re.compile(
    r"\b(?:nothing|anything|none|no (?:compl|prob|issue)|could(?:n.?t| not)|recommend|again)", re.I
)
_WISH = re.compile(
    r"^(?:\w+ )?(?:more|better|(?:cheap|fast|quick|bigg|larg|clean|friendli|quiet|low)er)\b"
    r"|^(?!.*\bbut\b).*\b(?:(?:would|could|should) (?:be|have been)|needs?|wish)\b",
    re.IGNORECASE,
)
_CONTENT = re.compile(  # under a heading of complaints, these say that there is none
    r"^(?!.*\b(?:but|just|only|not|more)\b|.*n't).*"
    r"\b(?:good|fine|ok(?:ay)?|great|perfect|happy|satisfied|keep (?:it )?up)\b",
    re.IGNORECASE,
)
ITEM_WORDS, LIST_CHARACTERS = 4, 300


def under_heading(
    text: str, mentions: Sequence[Mention], verdict: str | None, finder: Finder
) -> list[Mention]:
    """The model's praise and complaints stand. The heading decides what the model leaves open."""
    if verdict and is_filler(text):
        return []
    labels = finder.labels
    praise, complaint = poles_of(labels)
    if verdict is None or praise is None or complaint is None:
        return list(mentions)
    label = labels[complaint if verdict == COMPLAINT else praise]
    certain = {name: float(name == label) for name in labels}

    def fits(span: Span) -> bool:
        return verdict == PRAISE or not _CONTENT.search(text[slice(*span)])

    def decided(words: Span, sentence: Span, is_aspect: bool) -> list[Mention]:
        aspect, (start, end) = (text[slice(*words)], words) if is_aspect else (None, (None, None))
        found = finder.with_words(Prediction(text, aspect, start, end, label, certain), words)
        return [Mention(found, *sentence, is_by_heading=True)] if found else []

    def is_open(mention: Mention) -> bool:
        """Neutral, or praise that under "What could we improve?" is a wish."""
        sentence = text[mention.first : mention.last]
        if mention.is_request and verdict == PRAISE:
            return False
        if mention.prediction.label == labels[praise] and verdict == COMPLAINT:
            return bool(_WISH.search(sentence)) and not _NOTHING_TO_SAY.search(sentence)
        is_neutral = mention.prediction.label not in (labels[praise], labels[complaint])
        return is_neutral and fits((mention.first, mention.last))

    def relabelled(mention: Mention) -> Mention:
        prediction = replace(mention.prediction, label=label, probabilities=certain)
        return mention._replace(prediction=prediction, is_by_heading=True)

    judged = [relabelled(mention) if is_open(mention) else mention for mention in mentions]
    marked = [span for mention in mentions for span in mention.marked]
    for (start, end), sentence in _listed_things(text):
        is_asked = verdict == PRAISE and any(
            m.is_request and m.first <= start < m.last for m in mentions
        )
        if (
            fits((start, end))
            and not is_asked
            and not any(first < end and start < last for first, last in marked)
        ):
            judged += decided((start, end), sentence, is_aspect=True)
    opening = _SENTENCE.search(text)
    if not judged and opening and fits(opening.span()) and not _NOTHING_TO_SAY.search(text):
        judged = decided(opening.span(), opening.span(), is_aspect=False)
    return sorted(judged, key=lambda mention: mention.marked[-1])


def _listed_things(text: str) -> Iterator[tuple[Span, Span]]:
    """The items of each mere list, such as "Location, the pool and breakfast", with the list."""
    for sentence in _SENTENCE.finditer(text):
        if len(sentence[0]) > LIST_CHARACTERS:
            continue
        items, at = list(_ITEM.finditer(sentence[0])), sentence.start()
        if all(len(item["words"].split()) <= ITEM_WORDS for item in items):
            for item in items:
                if not (_CLAUSE.search(item["words"]) or is_filler(item["words"])):
                    yield (at + item.start("words"), at + item.end("words")), sentence.span()
