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

// A record is a list of [column, value], since a user's column may have the name of one of ours.
function themeRecord({ theme, label, rank, part, whole, value, low, high, quote, matches }, { chosen, patterns }) {
  return [
    ...Object.entries({ theme: theme.name, label: label.title, rank }),
    ...groupCells(chosen.map((name) => name || "(all)")),
    ...Object.entries({ reviews: part, of_reviews: whole }),
    ...(patterns.length ? [["reviews_found", matches ?? part]] : []),
    ...ranged("share", [value, low, high].map(rounded)),
    ...(hasCosts ? ranged("overall_stars_lost", label.kind === "complaint" ? theme.cost : null) : []),
    ...(hasMonths ? [["overall_trend", theme.trends[label.at]]] : []),
    ["example", quote?.text.slice(...quote.sentence)],
  ];
}

function reviewRecord({ line, text, groups, kept, sure, aspect, opinion }, { theme, label }, columns) {
  const words = (span) => span && text.slice(...span);
  return [
    ...Object.entries({ line, theme: theme.name, label: label.title, probability: sure / 100 }),
    ...Object.entries({ aspect: words(aspect), opinion: words(opinion), text }),
    ...groupCells(groups),
    ...columns.map((column) => [column, new Map(kept).get(column)]),
  ];
}

function recordsOf(items, view) {
  if (!view.theme) return items.map((row) => themeRecord(row, view));
  const columns = [...new Set(items.flatMap(({ kept }) => kept.map(([column]) => column)))];
  return items.map((quote) => reviewRecord(quote, view, columns));
}

function download(items, view) {
  const records = recordsOf(items, view);
  const line = (record, side) => `${record.map((pair) => csvCell(pair[side])).join(",")}\r\n`;
  // Excel needs the byte order mark to read UTF-8.
  const parts = ["\ufeff", line(records[0], 0), ...records.map((record) => line(record, 1))];
  const href = URL.createObjectURL(new Blob(parts, { type: "text/csv" }));
  const name = view.theme ? "findings-reviews.csv" : "findings-themes.csv";
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
