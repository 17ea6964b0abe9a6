// From the address to what is shown. Its query holds the filters, a theme, and how far lists are open.

const MORE = 50; // items that a list grows by

const form = byId("filters");
const filters = form.elements;
let current = null; // the view that is shown, and its rows or quotes

const queried = () => new URLSearchParams(location.search);
const keyed = (key) =>
  byId(current.view.theme ? "detail" : "list").querySelector(`[data-key="${CSS.escape(key)}"]`);

// The lists of themes stay as far open as they are, so that the way back ends where it began.
function address(changes = {}) {
  const opened = [...queried()].filter(([key]) => key.startsWith("rows"));
  return queryOf(form, { ...Object.fromEntries(opened), ...changes });
}

// By its key, a link gets the keyboard's focus back once it is drawn again.
function link(key, changes, ...children) {
  const node = Object.assign(element("a", "", ...children), { href: address(changes) });
  node.dataset.key = key;
  return node;
}

// The first items, or as many as the address says, and a link to more.
function paged(key, className, noun, items, first, draw) {
  const shown = items.slice(0, Math.max(first, parseInt(queried().get(key)) || 0));
  const list = element("ol", className, ...draw(shown));
  list.dataset.key = key;
  const left = items.length - shown.length;
  if (!left) return [list];
  const query = queried();
  query.set(key, shown.length + MORE);
  const more = element("a", "", `Show ${left > MORE ? `${MORE} more` : "all"}`);
  more.href = `?${query}`;
  Object.assign(more.dataset, { grows: key, from: shown.length });
  return [list, element("p", "more note", `${number(shown.length)} of ${count(items.length, noun)} shown. `, more)];
}

// Sets the controls as the query says, or to their defaults where it names what is not there.
function viewOf(query) {
  const chosen = choices.map((offered, at) => {
    const select = filters[`by${at + 1}`];
    offer(select, [["", "all"], ...Array.from(offered.keys(), (name) => [name, name])], query.get(select.name));
    return select.value;
  });
  choose(filters.rank, query.get("rank"));
  const search = query.get("search") ?? "";
  if (filters.search.value !== search) filters.search.value = search; // or the caret would jump
  const theme = themes.find(({ name }) => name === query.get("theme"));
  const label = theme && (labels.find(({ name }) => name === query.get("label")) ?? labels[0]);
  [filters.theme.value, filters.label.value] = [theme?.name ?? "", label?.name ?? ""];
  const inside = cellsIn(chosen);
  const scope = { chosen, inside, size: sizeOf(inside), isFiltered: chosen.some(Boolean) };
  return { ...scope, theme, label, search, patterns: patternsOf(search), ranksByCost: filters.rank.value };
}

function describeScope({ view: { chosen, size, isFiltered, isWide, search, patterns, theme }, items }) {
  const groups = chosen.flatMap((name, at) => (name ? `${groupings[at].column}: ${name}` : []));
  const where = `(${groups.join(", ")})`;
  if (!size) return `There is no such review ${where}.`;
  const above = theme ? "" : " The box above is of all reviews.";
  const scope = isFiltered ? `Filtered to ${count(size, "review")} ${where}.${above}` : "";
  if (!patterns.length) return scope;
  const matches = theme ? items.length : new Set(items.map((row) => row.theme)).size;
  const outcome = matches ? `${count(matches, theme ? "review" : "theme")} found for` : "Nothing matches";
  const place = matches && isWide ? ", in another sentence than the opinion’s" : "";
  return `${scope} ${outcome} “${search.trim()}”${place}.`.trim();
}

// The focus goes where the reader's eyes go: to a theme's reviews, and back to its place in the list.
function moveFocus(before, key) {
  const { theme } = current.view;
  if (theme && theme !== before.theme) {
    scrollTo(0, 0);
    byId("subject").focus({ preventScroll: true });
  } else if (before.theme && !theme) {
    (keyed(`${before.label.name} ${before.theme.name}`) ?? filters.search).focus();
  } else if (key) keyed(key)?.focus();
}

const show = (view) => (view.theme ? showTheme(view) : showList(view));

function render() {
  const [before, key] = [current?.view, document.activeElement?.dataset.key];
  const view = widened(viewOf(queried()));
  const isTheme = Boolean(view.theme);
  byId("opening").hidden = byId("list").hidden = isTheme;
  byId("detail").hidden = byId("way-back").hidden = !isTheme;
  byId("ranking").hidden = isTheme || !hasCosts;
  byId("back").href = address({ theme: "", label: "" });
  byId("clear").href = address({ search: "", by1: "", by2: "" });
  byId("clear").hidden = !view.isFiltered && !view.search;
  current = { view, items: show(view) };
  byId("status").textContent = describeScope(current);
  byId("download").disabled = !current.items.length;
  if (before) moveFocus(before, key);
}

function follow(target) {
  const { grows, from } = target.dataset;
  go(target.href, Boolean(grows));
  if (target.id === "clear") filters.search.focus();
  if (grows) Object.assign(keyed(grows).children[from], { tabIndex: -1 }).focus();
}

byId("download").addEventListener("click", () => download(current.items, current.view));
addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && current.view.theme && !form.contains(target)) byId("back").click();
});
addEventListener("beforeprint", () => show({ ...current.view, isPrinted: true }));
addEventListener("afterprint", render);
followAddress(form);
