// From the address to a view, and the words that say what a view is.

const form = byId("filters");
const filters = form.elements;
const PAGES = ["table", "compare"]; // besides the list of themes, and a theme

const queried = () => new URLSearchParams(location.search);

function themeOf(query) {
  const theme = themes.find(({ name }) => name === query.get("theme"));
  const label = labels.find(({ name }) => name === query.get("label")) ?? labels[0];
  const problem =
    label.kind === "complaint" ? theme?.problems.find(({ name }) => name === query.get("problem")) : undefined;
  return { theme, label, problem };
}

// What the address names and the page lacks, as when a link was made for another export.
function unknownsOf(query, { theme, label, problem, at }) {
  const lacks = (key, isKnown, noun, outcome) =>
    query.get(key) && !isKnown(query.get(key))
      ? [`This page has no ${noun} “${query.get(key).slice(0, 80)}”, ${outcome}.`]
      : [];
  const column = (place) => groupings[place]?.column ?? "group";
  const isSide = (name) => groupings[at]?.names.includes(name);
  return [
    ...[0, 1].flatMap((place) =>
      lacks(`by${place + 1}`, (name) => choices[place]?.has(name), column(place), "so that filter is off"),
    ),
    ...lacks("theme", () => theme, "theme", "so it shows all themes"),
    ...lacks("label", (name) => name === label.name, "label", `so it shows ${plural(label)}`),
    ...(theme ? lacks("problem", () => problem, "problem", "so it shows all of the theme’s reviews") : []),
    ...["a", "b"].flatMap((side) => lacks(side, isSide, column(at), "so it compares another")),
  ];
}

// Sets the controls as the query says, or to their defaults where it names what is not there.
function viewOf(query) {
  const typed = query.get("search") ?? "";
  if (filters.search.value !== typed) filters.search.value = typed; // or the caret would jump
  const [search, opened] = [searchOf(typed), themeOf(query)];
  const wanted = groupings.length && PAGES.includes(query.get("view")) ? query.get("view") : "";
  const page = opened.theme ? "theme" : (!search.isSearched && wanted) || "list";
  const at = groupings[query.get("of") - 1] ? query.get("of") - 1 : groupings.length - 1;
  // A view that sets the groups of a column side by side is not filtered by that column.
  const chosen = choices.map((offered, place) => {
    const select = filters[`by${place + 1}`];
    select.parentNode.hidden = PAGES.includes(page) && place === at;
    const options = [["", "all"], ...Array.from(offered.keys(), (name) => [name, name])];
    offer(select, options, select.parentNode.hidden ? "" : query.get(select.name));
    return select.value;
  });
  choose(filters.rank, query.get("rank"));
  const pair = wanted === "compare" ? pairOf(query, at, chosen) : [];
  if (groupings.length) filters.of.value = at + 1;
  for (const name of groupings.length ? ["a", "b", "of"] : [])
    filters[name].disabled = name === "of" ? !wanted : !pair.length;
  const { theme, label, problem } = opened;
  const kept = { view: wanted, theme: theme?.name, problem: problem?.name, from: theme && query.get("from") };
  for (const [name, value] of Object.entries({ ...kept, label: page === "list" ? "" : label.name }))
    filters[name].value = value ?? "";
  const inside = cellsIn(chosen);
  const scope = { chosen, inside, size: sizeOf(inside), isFiltered: chosen.some(Boolean) };
  const view = { ...scope, ...search, ...opened, page, at, pair, ranksByCost: filters.rank.value };
  return { ...view, label: page === "list" ? labels[0] : label, unknowns: unknownsOf(query, view) };
}

// The parts of a view's name, for its title and its download. The overview has none.
function namesOf({ page, theme, label, problem, at, pair, chosen, search, isSearched }) {
  const subjects = {
    list: () => [],
    theme: () => [headed(theme), problem?.title ?? plural(label)],
    table: () => [`Themes by ${groupings[at].column}`, plural(label)],
    compare: () => [pair.join(" and "), plural(label)],
  };
  return [...subjects[page](), ...chosen.filter(Boolean), ...(isSearched ? [`“${search}”`] : [])];
}

function describeScope({ chosen, size, isFiltered, search, isSearched, theme }, items) {
  const groups = chosen.flatMap((name, at) => (name ? `${groupings[at].column}: ${name}` : []));
  const where = `(${groups.join(", ")})`;
  if (!size) return `There is no such review ${where}.`;
  const scope = isFiltered ? `Filtered to ${count(size, "review")} ${where}.` : "";
  if (!isSearched) return scope;
  const matches = theme ? items.length : new Set(items.flatMap((row) => row.theme ?? [])).size;
  const asked = items.filter((row) => row.request).length;
  const finds = [matches && count(matches, theme ? "review" : "theme"), asked && count(asked, "request")];
  const outcome = matches || asked ? `${listed(finds.filter(Boolean))} found for` : "Nothing matches";
  const limit =
    data.holdsAll || theme ? "" : " The search covers the reviews that this page quotes, which are not all.";
  return `${scope} ${outcome} “${search}”.${limit}`.trim();
}
