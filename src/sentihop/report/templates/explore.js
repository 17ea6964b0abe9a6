// The address's query holds the filters and the page, and its fragment the view or a heading of the report.

const PAGE_SIZE = 20;

const part = (name) => byId("errors").querySelector(`.${name}`);
const datasets = JSON.parse(byId("data").textContent);
const form = byId("filters");
const filters = form.elements;
let page = 1;
let pages = 1;

// The cells of a comparison's tally: whether the variant is right, and whether its rival is.
const PAIRS = {
  both: { rights: [true, true], title: () => "both are right" },
  variant: { rights: [true, false], title: (variant) => `only ${variant.name} is right` },
  rival: { rights: [false, true], title: (_, rival) => `only ${rival.name} is right` },
  neither: { rights: [false, false], title: () => "both are wrong" },
};

const named = (items) => items.map(({ name, title }) => [name, title ?? name]);

// Sets the controls as the query says, or to their defaults where it names what is not there.
function setControls(query) {
  offer(filters.dataset, named(datasets), query.get("dataset"));
  const dataset = datasets[filters.dataset.selectedIndex];
  const variants = dataset.variants.map((variant, index) => ({ ...variant, index }));
  offer(filters.variant, named(variants), query.get("variant"), dataset.opening);
  const variant = variants[filters.variant.selectedIndex];
  const others = variants.filter((other) => other !== variant);
  offer(filters.rival, [["", "no other"], ...named(others)], query.get("rival"));
  const rival = others[filters.rival.selectedIndex - 1];
  const pairs = Object.entries(rival ? PAIRS : {}).map(([k, v]) => [k, v.title(variant, rival)]);
  offer(filters.pair, [["", "they disagree"], ...pairs], query.get("pair"));
  offer(filters.slice, [["", "all examples"], ...named(dataset.slices)], query.get("slice"));
  choose(filters.outcome, query.get("outcome"));
  choose(filters.within, dataset.hasAspects && query.get("within"));
  const search = query.get("search") ?? "";
  if (filters.search.value !== search) filters.search.value = search; // or the caret would jump
  filters.weights.checked = query.has("weights");
  filters.pair.parentElement.hidden = !rival;
  filters.within.parentElement.hidden = part("of-aspects").hidden = !dataset.hasAspects;
  return { dataset, variant, rival };
}

// The address of the error browser, with the controls' present values and some changes to them.
const address = (changes) => `${queryOf(form, changes)}#errors`;

function link(changes, ...children) {
  return Object.assign(element("a", "", ...children), { href: address(changes) });
}

function findHits({ text }, patterns, isAspectAlone) {
  if (!patterns.length) return [];
  const [before, aspect] = text;
  if (!isAspectAlone) return hitsIn(text.join(""), patterns);
  return hitsIn(aspect, patterns)?.map((hit) => hit.map((at) => before.length + at));
}

// The examples in the slice that the search finds, whatever the models answered.
function searched({ examples }) {
  const patterns = searchPatterns(filters.search.value);
  const slice = filters.slice.selectedIndex - 1;
  return examples
    .filter((example) => slice < 0 || example.slices.includes(slice))
    .map((example) => ({ example, hits: findHits(example, patterns, filters.within.value) }))
    .filter(({ hits }) => hits);
}

function isInPair(example, variant, rival, pair) {
  const [one, other] = [answer(example, variant), answer(example, rival)];
  if (!pair) return one.label !== other.label;
  return one.right === PAIRS[pair].rights[0] && other.right === PAIRS[pair].rights[1];
}

function describeRun({ name, seed, seeds, isValidated, scores: [{ run, mean }] }) {
  if (seeds === 1) return `${name} has one run, which gets ${run}% right.`;
  const which = isValidated ? `the best of ${seeds} on validation` : `the first of ${seeds}`;
  return `${name} is shown by one run: seed ${seed}, ${which}. It gets ${run}% right, and the
    report gives the mean over seeds, ${mean}%.`;
}

function showSlices({ slices }, variants) {
  const row = (tag, first, cells) =>
    element("tr", "", element("th", "", first), ...cells.map((cell) => element(tag, "", cell)));
  const columns = variants.flatMap(({ name, seeds, scores }) => [
    [`${name}: this run`, scores.map(({ run }) => run)],
    ...(seeds > 1 ? [[`mean of ${seeds} seeds`, scores.map(({ mean }) => mean)]] : []),
  ]);
  const rows = [{ name: "", title: "All" }, ...slices].map(({ name, title }, at) => {
    const figures = [variants[0].scores[at].examples, ...columns.map(([, cells]) => cells[at])];
    return row("td", link({ slice: name }, title), figures);
  });
  const header = row("th", "Slice", ["Examples", ...columns.map(([title]) => title)]);
  part("slices").lastElementChild.replaceChildren(header, ...rows);
}

function showTally(found, variant, rival) {
  const cells = Object.entries(rival ? PAIRS : {}).map(([pair, { title }]) => {
    const count = found.filter(({ example }) => isInPair(example, variant, rival, pair)).length;
    const cell = link({ pair, outcome: "" }, `${title(variant, rival)}: ${count}`);
    cell.ariaCurrent = pair === filters.pair.value;
    return element("li", "", cell);
  });
  part("tally").replaceChildren(...cells);
  part("tally").hidden = !rival;
}

function showPage(matches, dataset, variants, wanted) {
  const { examples, slices, total } = dataset;
  pages = Math.max(1, Math.ceil(matches.length / PAGE_SIZE));
  page = Math.min(Math.max(1, parseInt(wanted) || 1), pages);
  const first = (page - 1) * PAGE_SIZE;
  const shown = matches.slice(first, first + PAGE_SIZE);
  const range = shown.length ? ` Showing ${first + 1} to ${first + shown.length}.` : "";
  const cut = examples.length < total ? ` Only the first ${examples.length} of ${total} fit in this file.` : "";
  byId("status").textContent = `${matches.length} of ${examples.length} examples match.${range}${cut}`;
  const cards = shown.map((match) => card(match, variants, slices, filters.weights.checked));
  byId("examples").replaceChildren(...cards);
  // Not `disabled`, which would drop the keyboard's focus on the last page.
  byId("previous").ariaDisabled = page === 1;
  byId("next").ariaDisabled = page === pages;
}

function showExamples(query) {
  const { dataset, variant, rival } = setControls(query);
  const variants = rival ? [variant, rival] : [variant];
  const found = searched(dataset);
  const matches = found.filter(
    ({ example }) =>
      filters.outcome.value !== (answer(example, variant).right ? "wrong" : "right") &&
      (!rival || isInPair(example, variant, rival, filters.pair.value)),
  );
  const attends = dataset.examples.some((each) => variants.some((v) => answer(each, v).attention));
  filters.weights.parentElement.hidden = part("of-attention").hidden = !attends;
  part("runs").textContent = variants.map(describeRun).join(" ");
  showSlices(dataset, variants);
  showTally(found, variant, rival);
  showPage(matches, dataset, variants, query.get("page"));
}

function render() {
  const view = location.hash === "#errors" ? "errors" : "report";
  for (const id of ["report", "errors"]) {
    byId(id).hidden = id !== view;
    document.querySelector(`nav [href="#${id}"]`).ariaCurrent = id === view;
  }
  if (datasets.length) showExamples(new URLSearchParams(location.search));
  else byId("status").textContent = "Nothing was trained.";
}

function turnPage(step) {
  if (page + step < 1 || page + step > pages) return;
  go(address({ page: page + step > 1 ? page + step : "" }));
  byId("errors").scrollIntoView();
}

function follow(target) {
  const wasInReport = byId("errors").hidden;
  const links = () => [...byId("errors").querySelectorAll("a")];
  const place = links().indexOf(target);
  go(target.href);
  if (wasInReport) byId("errors").scrollIntoView();
  else links()[place]?.focus(); // it has been drawn again
}

byId("previous").addEventListener("click", () => turnPage(-1));
byId("next").addEventListener("click", () => turnPage(1));
followAddress(form);
