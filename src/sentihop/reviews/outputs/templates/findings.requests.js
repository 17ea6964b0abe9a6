// What people ask for, in a list of its own. A request opens to show the reviews that make it.

const FIRST_REQUESTS = 6;
const asking = { name: "request", title: "request", kind: "request" };
const requests = data.requests.map((request) => ({ ...request, quotes: request.quotes.map((it) => unpacked(it)) }));

// Those of the chosen groups that the search finds, in the order of rank.
function requestRows(view) {
  const rows = requests.map((request) => ({
    request,
    label: asking,
    quotes: request.quotes.filter(({ cell }) => view.inside[cell]),
    ...share(sumOf(request.cells, 1, view.inside), view.size),
  }));
  const isFound = ({ request, quotes }) =>
    request.phrases.some(view.has) || quotes.some((quote) => isInSentence(quote, view));
  return rows
    .filter(({ part }) => part)
    .sort((a, b) => b.part - a.part)
    .map((row, at) => ({ ...row, rank: at + 1 }))
    .filter((row) => !view.isSearched || isFound(row));
}

function requestRow(row, scale, view) {
  const { request, rank, part, quotes } = row;
  const name = element("div", "name", element("h3", "", element("bdi", "", ...found(request.name, view))));
  const quoted = element("p", "quoted", quotes.length ? sentenceOf(quotes[0], view) : "");
  const summary = quotes.length < part ? `Read ${quotes.length} of them` : `Read the ${part > 1 ? "reviews" : "review"}`;
  const cards = element("ol", "reviews", ...quotes.map((quote) => reviewCard([quote], view)));
  const more = view.room ? "" : element("details", "", element("summary", "note", summary), cards);
  return element("li", "request", element("span", "rank", rank), name, reviewsFigure(row, scale), quoted, more);
}

function requestsSection(rows, view) {
  if (!rows.length) return "";
  const repeated = rows.filter(({ part }) => part > 1).length;
  const first = view.room ? Math.ceil(view.room / 4) : Math.min(FIRST_REQUESTS, Math.max(repeated, 3));
  const scale = highest(rows);
  const draw = (shown) => element("ol", "themes", ...shown.map((row) => requestRow(row, scale, view)));
  const limit = data.moreRequests ? ` The workbook has ${number(data.moreRequests)} rarer ones.` : "";
  const about = `Requests and suggestions by the number of reviews. One that finds fault is also a complaint.${limit}`;
  return section("request", "What people ask for", about, ...paged("requests", "request", rows, first, view, draw));
}
