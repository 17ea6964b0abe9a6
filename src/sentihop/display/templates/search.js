// Finding whole words, whatever their case, accents and apostrophes.

// A letter or digit of a script that puts spaces between words: not Thai, Lao, Japanese or Chinese.
const LETTER = String.raw`(?:(?![\u0e00-\u0eff\u3040-\u9fff])[\p{L}\p{N}\p{M}])`;
const EDGE = `(?:(?<!${LETTER})|(?!${LETTER}))`; // anywhere but inside a word

// One character for one, so that a match's offsets hold in the text as it was written.
function fold(text) {
  return text
    .replace(/[\u2018\u2019\u201b\u02bc\uff07\u00b4\u0060\u2032]/g, "'")
    .replace(/[\u201c\u201d]/g, '"')
    .replace(/[\u00c0-\u024f\u1e00-\u1eff]/g, (letter) => letter.normalize("NFD")[0]);
}

function characterPattern(character) {
  if (character === "*") return `${LETTER}*`;
  if (character === " ") return String.raw`\s+`;
  // The text may have its accents as characters of their own.
  return String.raw`\u{${character.codePointAt(0).toString(16)}}[\u0300-\u036f]*`;
}

// A pattern for each word or "quoted phrase" of the query.
function searchPatterns(query) {
  const terms = fold(query.normalize("NFC")).match(/"[^"]*"?|[^\s"]+/g) ?? [];
  return terms
    .map((term) => term.replaceAll('"', "").trim().replace(/\s+/g, " ").replace(/\*+/g, "*"))
    .filter((term) => term && term !== "*")
    .map((term) => new RegExp(EDGE + Array.from(term, characterPattern).join("") + EDGE, "giu"));
}

// The [start, end] of each match in the text, in order; null unless every pattern has one.
function hitsIn(text, patterns) {
  const [folded, hits] = [fold(text), []];
  for (const pattern of patterns) {
    const matches = [...folded.matchAll(pattern)];
    if (!matches.length) return null;
    hits.push(...matches.map((match) => [match.index, match.index + match[0].length]));
  }
  return hits.sort(([one], [other]) => one - other);
}
