// What is shown, as a CSV file for a spreadsheet.

// As `inert` in formats/writing/formulas.py: an apostrophe makes a would-be formula text.
const isFormula = (text) => /^\s*[=+\-@]./s.test(text) && !/^\s*[+-][\d.,]+(e[+-]?\d+)?%?\s*$/i.test(text);

function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  return `"${isFormula(value) ? "'" : ""}${value.replaceAll('"', '""')}"`;
}

const rounded = (value) => Number(value.toFixed(6));
const groupCells = (names) => groupings.map(({ column }, at) => [column, names[at]]);
const ranged = (name, figures) => ["", "_low", "_high"].map((end, at) => [name + end, figures?.[at]]);
const shareCells = (name, { value, low, high }) => ranged(name, [value, low, high].map(rounded));
const scopeCells = (chosen) => groupCells(chosen.map((name) => name || "(all)"));
const themeCells = ({ theme, label }) => Object.entries({ theme: theme.name, label: label.title });

// A record is a list of [column, value], since a user's column may have the name of one of ours.
function themeRecord(row, view) {
  const { theme, label, rank, part, whole, matches } = row;
  const problems = mainProblemsOf(theme, label, view);
  const quote = row.quote ?? leadingQuote(row, view);
  return [
    ...themeCells(row),
    ["rank", rank],
    ...scopeCells(view.chosen),
    ...Object.entries({ reviews: part, of_reviews: whole }),
    ...(view.isSearched ? [["reviews_found", matches ?? part]] : []),
    ...shareCells("share", row),
    ...(hasCosts ? ranged("overall_stars_lost", label.kind === "complaint" ? theme.cost : null) : []),
    ...(hasPeriods ? [["overall_trend", theme.trends[label.at]]] : []),
    ["problems", problems.map((it) => `${it.problem.name} (${it.part})`).join("; ")],
    ["example", quote?.review.text.slice(...quote.sentence)],
  ];
}

// With the columns of a theme, so that both fit one file.
function requestRecord(row, view) {
  const theme = { name: row.request.name, problems: [], trends: {} };
  return themeRecord({ ...row, theme, quote: row.quotes[0] }, view);
}

function reviewRecords(quotes, view) {
  const columns = [...new Set(quotes.flatMap(({ review }) => review.kept.map(([column]) => column)))];
  const ofReview = Map.groupBy(quotesOf(view.theme, view.label, view), ({ review }) => review.id);
  return quotes.map(({ review: { id, line, text, kept }, cell, sure, aspect, opinion }) => {
    const words = (span) => span && text.slice(...span);
    const problem = ofReview
      .get(id)
      .flatMap((quote) => quote.problem?.name ?? [])
      .join("; ");
    return [
      ["line", line],
      ...themeCells(view),
      ...Object.entries({ problem, probability: sure / 100, aspect: words(aspect), opinion: words(opinion), text }),
      ...groupCells(groupsOf(cell)),
      ...columns.map((column) => [column, new Map(kept).get(column)]),
    ];
  });
}

function tableRecords(row, { at, chosen }) {
  return row
    .shares()
    .map((figure) => [
      ...themeCells(row),
      ...scopeCells(chosen.with(at, figure.name)),
      ...Object.entries({ reviews: figure.part, of_reviews: figure.whole }),
      ...shareCells("share", figure),
    ]);
}

function gapRecord(row, { pair, chosen, at }) {
  const side = (end, place) => {
    const { part, whole, value } = row.shares[place];
    const figures = { group: pair[place], reviews: part, of_reviews: whole, share: rounded(value) };
    return Object.entries(figures).map(([column, figure]) => [column + end, figure]);
  };
  const verdict = { true: "yes", false: "not shown", undefined: "not tested" }[row.isBeyondNoise];
  const within = scopeCells(chosen).toSpliced(at, 1);
  return [
    ...themeCells(row),
    ...within,
    ...["_a", "_b"].flatMap(side),
    ...shareCells("gap", row.gap),
    ["beyond_noise", verdict],
  ];
}

const RECORDS = {
  list: (rows, view) => rows.map((row) => (row.request ? requestRecord : themeRecord)(row, view)),
  theme: reviewRecords,
  table: (rows, view) => rows.flatMap((row) => tableRecords(row, view)),
  compare: (rows, view) => rows.map((row) => gapRecord(row, view)),
};

// Such as "lounge-food-complaint-north.csv".
function fileNameOf(view) {
  const names = [
    source.replace(/(\.\w{1,7})+$/, ""),
    ...(view.page === "list" ? ["themes"] : []),
    ...namesOf(view),
  ];
  const words = names.map((name) => [...name.toLowerCase()].slice(0, 40).join("")).join(" ");
  return `${words.match(/[\p{L}\p{N}\p{M}]+/gu).join("-")}.csv`;
}

function download(items, view) {
  const records = RECORDS[view.page](items, view);
  const line = (record, side) => `${record.map((pair) => csvCell(pair[side])).join(",")}\r\n`;
  // Excel needs the byte order mark to read UTF-8.
  const parts = ["\ufeff", line(records[0], 0), ...records.map((record) => line(record, 1))];
  const href = URL.createObjectURL(new Blob(parts, { type: "text/csv" }));
  Object.assign(element("a"), { href, download: fileNameOf(view) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
