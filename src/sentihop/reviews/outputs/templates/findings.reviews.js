// One theme under one label: its figures, its groups, and its reviews with their marks.

const FIRST_REVIEWS = 50;
const PRINTED_REVIEWS = 500;
const MOST_PHRASES = 30;
const SHORT_TABLE = 12; // groups

// The quote's text from `start` to `end`, with its aspect, its opinion and the search's hits marked.
function markedQuote({ text, aspect, opinion }, start, end, { patterns }) {
  const hits = patterns.flatMap((pattern) => hitsIn(text, [pattern]) ?? []);
  hits.sort(([left], [right]) => left - right);
  const spans = Object.entries({ aspect, opinion }).filter(([, span]) => span);
  const cuts = [...new Set([start, end, ...spans.flatMap(([, span]) => span)])].sort((a, b) => a - b);
  return cuts.slice(1).flatMap((to, at) => {
    const kinds = spans.filter(([, [first, last]]) => first < to && to <= last).map(([kind]) => kind);
    const parts = marked(text, cuts[at], to, hits);
    return kinds.length ? [element("mark", kinds.join(" "), ...parts)] : parts;
  });
}

function sentenceOf(quote, view) {
  const sentence = element("q", "", ...markedQuote(quote, ...quote.sentence, view));
  return Object.assign(sentence, { dir: "auto" });
}

function reviewCard(quote, view) {
  const text = element("p", "text", ...markedQuote(quote, 0, quote.text.length, view));
  text.dir = "auto";
  const kept = quote.kept.map(([column, value]) => `${column}: ${value}`);
  const facts = [...quote.groups, `line ${quote.line}`, ...kept, `${quote.sure}% sure of the label`];
  const about = facts.flatMap((fact) => [" · ", isolated(fact)]).slice(1);
  return element("li", "", text, element("p", "note", ...about));
}

function labelTabs({ theme, label, inside }) {
  const tabs = labels.flatMap((other) => {
    const amount = countOf(theme, other, inside);
    if (!amount && other !== label) return [];
    const tab = link(`tab ${other.name}`, { label: other.name }, `${capital(other.title)} (${number(amount)})`);
    return Object.assign(tab, { className: other.kind, ariaCurrent: other === label });
  });
  return Object.assign(element("nav", "tabs", ...tabs), { ariaLabel: "Labels" });
}

function phrasesOf({ phrases }) {
  const more = phrases.length > MOST_PHRASES ? ` and ${number(phrases.length - MOST_PHRASES)} more` : "";
  return phrases.length > 1 ? `Said as: ${phrases.slice(0, MOST_PHRASES).join(", ")}${more}.` : "";
}

function describeQuotes(quoted, part, view) {
  const all = `${count(part, "review")} ${having(view.label)}`;
  if (!part) return `There is no review ${having(view.label)} here.`;
  if (!isNamed(view.theme, view)) {
    return `Of the ${all}, the search finds ${quoted ? number(quoted) : "none"} among those quoted here.`;
  }
  if (quoted < part) return `This page holds ${number(quoted)} of the ${all}, the clearest first.`;
  return `${all}, the clearest first.`;
}

function skipButton() {
  if (groupings.every(({ names }) => names.length <= SHORT_TABLE)) return "";
  const onclick = () => byId("quoted").focus();
  return Object.assign(element("button", "skip", "Skip to the reviews ↓"), { onclick });
}

// Gives the quotes that match, shown yet or not.
function showTheme(view) {
  const { theme, label, inside, size } = view;
  const row = { theme, label, ...share(countOf(theme, label, inside), size) };
  const quotes = [...quotesOf(theme, label, view)];
  const title = element("h2", "", isolated(headed(theme)));
  const quoted = element("h3", "", describeQuotes(quotes.length, row.part, view));
  const first = view.isPrinted ? PRINTED_REVIEWS : FIRST_REVIEWS;
  const draw = (shown) => shown.map((quote) => reviewCard(quote, view));
  byId("detail").className = label.kind;
  byId("detail").replaceChildren(
    Object.assign(title, { id: "subject", tabIndex: -1 }),
    element("p", "note", phrasesOf(theme)),
    labelTabs(view),
    size ? element("div", "figures", ...figuresOf(row, row.high, view)) : "",
    skipButton(),
    groupTables(theme, label, view),
    Object.assign(quoted, { id: "quoted", tabIndex: -1 }),
    ...paged("reviews", "reviews", "review", quotes, first, draw),
  );
  return quotes;
}
