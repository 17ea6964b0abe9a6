// The data, and what a choice of groups makes of it.

const data = JSON.parse(byId("data").textContent);
const { source, unit, few, labels, groupings, cells, themes, total, changes, levels } = data;
const hasPeriods = groupings[0]?.periods > 0;
const hasCosts = themes.some((theme) => theme.cost);
const hasPoles = labels[0].kind === "complaint";
const Z = 1.959964;

const reviews = data.reviews.map(([id, line, text, kept]) => ({ id, line, text, kept }));
const unpacked = ([label, cell, review, problem, sure, sentence, aspect, opinion], problems = []) => {
  return { label, cell, review: reviews[review], problem: problems[problem], sure, sentence, aspect, opinion };
};
for (const theme of themes) theme.quotes = theme.quotes.map((quote) => unpacked(quote, theme.problems));

const number = (amount) => amount.toLocaleString("en");
const count = (amount, noun) => `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;
const listed = (names) => new Intl.ListFormat("en-GB").format(names);
const groupsOf = (cell) => cells[cell][0].map((group, at) => groupings[at].names[group]);

// With Wilson's interval, as `share` in summary.py.
function share(part, whole) {
  if (!whole) return { part, whole, value: 0, low: 0, high: 1 };
  const middle = (part + Z ** 2 / 2) / (whole + Z ** 2);
  const reach = (Z * Math.sqrt((part * (whole - part)) / whole + Z ** 2 / 4)) / (whole + Z ** 2);
  const [low, high] = [Math.max(0, middle - reach), Math.min(1, middle + reach)];
  return { part, whole, value: part / whole, low, high };
}

// What a grouping's filter offers: each name, with the groups that it stands for.
function choicesOf({ names, periods }, at) {
  const all = names.slice(0, periods).map((_, group) => group);
  const since = all.slice(1, -1).map((first) => [`since ${names[first]}`, all.slice(first)]);
  const ranges = changes // that end before the last period
    .filter(({ grouping, groups }) => grouping === at && groups.length > 1 && groups.at(-1) < periods - 1)
    .map(({ filters, groups }) => [filters[`by${at + 1}`], groups]);
  return new Map([...names.map((name, group) => [name, [group]]), ...since, ...ranges]);
}
const choices = groupings.map(choicesOf);

// For each cell, whether it is in the chosen groups. `chosen` has a name or "" for each grouping.
function cellsIn(chosen) {
  const wanted = chosen.map((name, at) => choices[at].get(name));
  return cells.map(([groups]) => wanted.every((allowed, at) => !allowed || allowed.includes(groups[at])));
}

const sumOf = (rows, column, inside) => rows.reduce((sum, row) => sum + row[column] * inside[row[0]], 0);
const sizeOf = (inside) => cells.reduce((sum, [, size], cell) => sum + size * inside[cell], 0);
const countOf = (theme, label, inside) => sumOf(theme.cells, 1 + label.at, inside);

// The share in each group of one grouping, within what is chosen of the other.
function sharesBy(at, theme, label, chosen) {
  const inside = cellsIn(chosen.with(at, ""));
  const groups = groupings[at].names.map((name, group) => ({ name, group, part: 0, whole: 0 }));
  cells.forEach(([place, size], cell) => (groups[place[at]].whole += size * inside[cell]));
  for (const [cell, ...counts] of theme.cells) {
    groups[cells[cell][0][at]].part += counts[label.at] * inside[cell];
  }
  return groups.filter(({ whole }) => whole).map((row) => ({ ...row, ...share(row.part, row.whole) }));
}

// The themes that have this label in the chosen groups, in the order of rank.
function rowsOf(label, { inside, size, ranksByCost }) {
  const rows = themes
    .map((theme) => ({ theme, label, ...share(countOf(theme, label, inside), size) }))
    .filter(({ part }) => part);
  const byCost = ranksByCost && label.kind === "complaint";
  const cost = ({ theme }) => (byCost && theme.cost ? theme.cost[0] : -Number.MAX_SAFE_INTEGER);
  rows.sort((a, b) => a.theme.isApart - b.theme.isApart || cost(b) - cost(a) || b.part - a.part);
  return rows.map((row, at) => ({ ...row, rank: row.theme.isApart ? "" : at + 1 }));
}

// A theme's problems in the chosen groups, from the largest down. Those that say little come last.
function problemsOf(theme, label, { inside, size }) {
  if (label.kind !== "complaint") return [];
  const rows = theme.problems.map((problem) => ({ problem, ...share(sumOf(problem.cells, 1, inside), size) }));
  const vagueness = ({ problem }) => problem.isRest + problem.isVague;
  return rows.filter(({ part }) => part).sort((a, b) => vagueness(a) - vagueness(b) || b.part - a.part);
}

// As `main_problems` in summary.py: one review counts only if none has more.
function mainProblemsOf(theme, label, scope) {
  const named = problemsOf(theme, label, scope).filter(({ problem }) => problem.isMain);
  return named[0]?.part > 1 ? named.filter(({ part }) => part > 1) : named;
}

// The clearest first. A review stands once for each of its problems.
const quotesOf = (theme, label, { inside }) =>
  theme.quotes.filter((quote) => quote.label === label.at && inside[quote.cell]);

function oncePerReview(quotes) {
  const seen = new Set();
  return quotes.filter(({ review }) => !seen.has(review.id) && seen.add(review.id));
}

// Of these quotes, the one that was chosen for the problem, or else its clearest.
function typicalOf(theme, problem, quotes) {
  const typical = theme.quotes[problem.quote];
  return quotes.includes(typical) ? typical : quotes.find((quote) => quote.problem === problem);
}

// The typical quote of a theme's commonest problem, or else the theme's clearest.
function leadingQuote({ theme, label }, view) {
  const [quotes, first] = [quotesOf(theme, label, view), mainProblemsOf(theme, label, view)[0]];
  return (first && typicalOf(theme, first.problem, quotes)) ?? quotes[0];
}
