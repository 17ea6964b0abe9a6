// The lists of themes under each label, or those that a search finds.

const HEADINGS = { complaint: "What to fix first", praise: "What people praise" };
const HAVING = { complaint: "with a complaint", praise: "with praise" };
const TRENDS = { rising: "▲ rising", falling: "▼ falling", steady: "steady" };
const FIRST_THEMES = { complaint: 6, praise: 4, plain: 0 };
const FIRST_CATEGORIES = 20;
const NEXT_THEMES = 6;
const FIRST_FOUND = 10; // under a search, or where no label is known to be a complaint
const PHRASES = 3,
  PROBLEMS = 3,
  UNLISTED_PROBLEMS = 8;

const having = (label) => HAVING[label.kind] ?? `labelled “${label.name}”`;
const plural = (label) => (label.kind === "complaint" ? "complaints" : label.title);
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const headed = (theme) => (theme.isApart ? capital(theme.title) : theme.title);
const stars = (figure) => figure.toFixed(1).replace("-0.0", "0.0").replace("-", "−");
const newMark = (theme) => (theme.isNew ? element("span", "new", "new") : "");
const hint = (text, { room }) => (room ? "" : ` ${text}`); // of no use on paper

function section(className, heading, about, ...children) {
  return element("section", className, element("h2", "", heading), element("p", "note", about), ...children);
}

function costOf({ cost }, { isFiltered }) {
  if (!cost) return element("p", "cost", note("stars lost:"), " ", note("too few to tell"));
  const [value, low, high] = cost;
  const figure = element(low > 0 ? "strong" : "span", "", `${stars(value)} stars lost`);
  const range = note(`(${stars(low)} to ${stars(high)})${isFiltered ? " overall" : ""}`);
  return element("p", "cost", figure, " ", range);
}

// The line follows the filters. The verdict comes from all reviews, and says so where that differs.
function trendOf(theme, label, { chosen }) {
  const trend = theme.trends[label.at];
  const words = trend
    ? TRENDS[trend] + (chosen[1] ? " overall" : "")
    : label.kind === "plain"
      ? ""
      : "no trend shown";
  return element("p", `trend ${trend ?? ""}`, timeline(theme, label, chosen), note(words));
}

function reviewsFigure(row, scale) {
  const words = [element("strong", "", count(row.part, "review")), ` · ${percent(row)} `];
  return element("p", "count", ...words, note(interval(row)), bar(row, scale));
}

// The strip of figures that a row of the list and the head of a theme's reviews share.
function figuresOf(row, scale, view) {
  const { theme, label } = row;
  const parts = [reviewsFigure(row, scale)];
  const isCosted = label.kind === "complaint" && !theme.isApart;
  if (hasCosts) parts.push(isCosted ? costOf(theme, view) : element("p", "cost"));
  if (hasPeriods) parts.push(trendOf(theme, label, view));
  return parts;
}

// A search that found a theme, and none of its reviews, must not narrow them. The way back keeps it.
function choiceOf({ theme, label, matches }, { search }) {
  return { theme: theme.name, label: label.name, ...(matches ? {} : { search: "", from: search }) };
}

// A theme's main problems, or those that the search names. Without any, its clearest quote.
function evidenceOf(row, view) {
  const { theme, label } = row;
  const quotes = quotesOf(theme, label, view);
  const isSought = ({ problem }) => view.has(problem.title);
  const problems = row.quote ? problemsOf(theme, label, view).filter(isSought) : mainProblemsOf(theme, label, view);
  if (!problems.length) {
    const quote = row.quote ? foundPlace(row.quote, view) : quotes.length ? sentenceOf(quotes[0], view) : "";
    return element("p", "quoted", quote);
  }
  const choice = choiceOf({ theme, label }, view);
  const shown = problems.slice(0, theme.isUnlisted && !view.room ? UNLISTED_PROBLEMS : PROBLEMS);
  const rows = shown.map((it) => problemRow(theme, it, quotes, { ...choice, problem: it.problem.name }, view));
  return element("ol", "problems", ...rows);
}

function flagsOf({ theme, label, matches }, view) {
  const ofTheme = changes.filter((change) => change.theme === theme.name && label.kind === "complaint");
  const flags = (view.room || view.isFiltered ? [] : ofTheme.slice(0, 2)).map(({ isHigher, preposition, where }) =>
    element("span", "flag", `${isHigher ? "more" : "fewer"} ${preposition}`, isolated(where)),
  );
  if (matches) flags.unshift(element("span", "flag", `${number(matches)} found by the search`));
  return flags.length ? element("p", "flags", ...flags) : "";
}

function themeRow(row, scale, view) {
  const { theme, label, rank, fit } = row;
  const name = element("bdi", "", ...found(headed(theme), view));
  const title = element("h3", "", link(`${label.name} ${theme.name}`, choiceOf(row, view), name), newMark(theme));
  const others = theme.phrases.filter((phrase) => phrase !== theme.name.toLowerCase());
  const matching = others.filter(view.has);
  const phrases = (matching.length ? matching : others).slice(0, PHRASES).join(", ");
  const tag = theme.isApart || fit === BY_NAME ? note(capital(plural(label))) : note(...found(phrases, view));
  const head = [element("span", "rank", rank), element("div", "name", title, tag), ...figuresOf(row, scale, view)];
  return element("li", label.kind, ...head, evidenceOf(row, view), flagsOf(row, view));
}

// A list that is cut short names the themes that come next.
function themeList(key, rows, first, view, scale = highest(rows)) {
  const draw = (shown) => element("ol", "themes", ...shown.map((row) => themeRow(row, scale, view)));
  const [list, more = ""] = paged(key, "theme", rows, first, view, draw);
  const next = view.isSearched ? [] : rows.slice(list.children.length).slice(0, NEXT_THEMES);
  const named = next.flatMap(({ theme, part }) => [", ", isolated(theme.title), ` (${number(part)})`]).slice(1);
  if (next.length) more.firstChild.after(list.children.length ? "Next: " : "They start with ", ...named, ". ");
  return [list, more];
}

// A category without a complaint is a finding too.
function unusedCategories(label, rows, view) {
  if (!data.hasCategories || label.kind !== "complaint" || view.isSearched) return "";
  const unused = themes.filter((theme) => !theme.isApart && !rows.some((row) => row.theme === theme));
  const named = (theme) =>
    link(`unused ${theme.name}`, { theme: theme.name, label: label.name }, isolated(theme.title));
  const names = unused.flatMap((theme) => [", ", named(theme)]).slice(1);
  return unused.length ? element("p", "unused", "Categories without a complaint: ", ...names, ".") : "";
}

function rankedSection(label, rows, view) {
  const { isSearched, room } = view;
  if (!rows.length && (isSearched || label.kind === "plain")) return "";
  const isLong = isSearched || !hasPoles;
  const usual = data.hasCategories && label.kind === "complaint" ? FIRST_CATEGORIES : FIRST_THEMES[label.kind];
  const onScreen = isLong ? FIRST_FOUND : usual;
  const onPaper = isLong ? room : { complaint: room, praise: Math.ceil(room / 4), plain: 0 }[label.kind];
  if (room && !onPaper) return "";
  const plain = hasPoles ? "Neither praise nor complaint" : `Labelled “${label.name}”`;
  const byCost = view.ranksByCost && label.kind === "complaint";
  const ranked = byCost ? "by stars lost, which is an association" : `by the number of reviews ${having(label)}`;
  const problems = label.kind === "complaint" && !isSearched ? ", each with its main problems" : "";
  const order = isSearched ? "Themes whose reviews the search finds, the closest first" : `Themes ${ranked}`;
  const about = rows.length
    ? `${order}${problems}.${hint("Choose one to read its reviews.", view)}`
    : `No theme has a review ${having(label)}.`;
  const list = themeList(`rows${label.at}`, rows, room ? onPaper : onScreen, view);
  return section(
    label.kind,
    isSearched && hasPoles ? capital(plural(label)) : (HEADINGS[label.kind] ?? plain),
    about,
    ...list,
    unusedCategories(label, rows, view),
  );
}

// On paper, only the complaints that fit no category are worth their room.
function apartSection(rows, scale, view) {
  const isWanted = ({ theme, label }) => theme.isUnlisted && label.kind === "complaint";
  const shown = rows.filter((row) => !view.room || view.isSearched || isWanted(row));
  if (!shown.length) return "";
  shown.sort((a, b) => isWanted(b) - isWanted(a));
  const unlisted = shown.some(isWanted)
    ? " A problem that is common outside the categories may need one of its own."
    : "";
  const about = `These name no one thing to act on, so they are not ranked.${unlisted}`;
  return section("apart", "Not ranked", about, ...themeList("apart", shown, shown.length, view, scale));
}

function namedSection(rows, view) {
  if (!rows.length) return "";
  const closest = rows.toSorted((a, b) => a.theme.title.length - b.theme.title.length);
  const list = themeList("named", closest, view.room ?? FIRST_FOUND, view);
  return section("named", "Themes of that name", "Each with all its reviews.", ...list);
}

// Gives the rows of all lists, shown yet or not.
function showList(view) {
  const all = labels.flatMap((label) => rowsOf(label, view));
  const rows = view.isSearched ? searched(all, view) : all;
  const unnamed = rows.filter(({ fit }) => fit !== BY_NAME);
  const [first, ...others] = labels.map((label) =>
    rankedSection(
      label,
      unnamed.filter((row) => row.label === label && !row.theme.isApart),
      view,
    ),
  );
  const named = namedSection(
    rows.filter(({ fit }) => fit === BY_NAME),
    view,
  );
  const apart = apartSection(
    unnamed.filter(({ theme }) => theme.isApart),
    highest(all),
    view,
  );
  const [groups, ratings] = view.isSearched ? [[], ""] : [groupSections(view), ratingsSection(view)];
  const asked = requestRows(view);
  const middle = [...groups, requestsSection(asked, view), ...others];
  const last = data.hasCategories ? [apart, ...middle] : [...middle, apart];
  byId("view").replaceChildren(...(view.size ? [named, first, ...last, ratings] : []));
  return [...rows, ...asked];
}
