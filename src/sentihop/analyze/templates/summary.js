// All that comes from the reviews is set as text, never as HTML.
const { by, columns, groups, topics, reviews } = JSON.parse(document.getElementById("data").text);
const filters = document.getElementById("filters");
const MOST_SHOWN = 500; // reviews at once
const LABELLED_SHARE = 0.12; // a narrower part of a bar has no room for its number

if (by) {
  // To compare the groups as wholes. Its reviews are the clearest of each listed aspect, in turn.
  const ranked = topics.flatMap(({ quotes }) => quotes.map((quote, rank) => ({ quote, rank })));
  const quotes = ranked.sort((a, b) => a.rank - b.rank).map(({ quote }) => quote);
  const byGroup = groups.map(({ counts }) => counts);
  topics.unshift({ name: "(all aspects)", spellings: [""], byGroup, quotes });
}

// `group` and `label` are indices, or null for all.
let chosen = { topic: topics[0], group: null, label: null };

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const number = (amount) => amount.toLocaleString("en");
const fill = (id, ...children) => document.getElementById(id).replaceChildren(...children);

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function coloured(element, column) {
  element.style.setProperty("--colour", column.colour);
  return element;
}

function countsOf(topic, group) {
  if (group !== null) return topic.byGroup[group];
  return topic.byGroup[0].map((_, label) => sum(topic.byGroup.map((counts) => counts[label])));
}

function choose(choice) {
  chosen = choice;
  showTopics();
  showDetail();
  const detail = document.getElementById("detail");
  detail.scrollTop = 0;
  detail.focus({ preventScroll: true });
  if (getComputedStyle(detail).position !== "sticky") detail.scrollIntoView();
}

function bar(name, counts, choice) {
  const parts = columns.filter((column) => counts[column.label]).map((column) => {
    const share = counts[column.label] / sum(counts);
    const percent = `${Math.round(100 * share)}%`;
    const title = `${name}: ${column.title}, ${number(counts[column.label])} (${percent})`;
    const onclick = () => choose({ ...choice, label: column.label });
    const shown = share >= LABELLED_SHARE ? percent : "";
    const part = make("button", { title, ariaLabel: title, onclick }, shown);
    part.style.flex = `${share} 1 0`;
    return coloured(part, column);
  });
  return make("div", { className: "bar" }, ...parts);
}

function row(name, counts, choice, isChosen) {
  const onclick = () => choose({ ...choice, label: null });
  return make(
    "tr",
    { ariaCurrent: String(isChosen) },
    make("th", { scope: "row" }, make("button", { dir: "auto", onclick }, name)),
    make("td", {}, number(sum(counts))),
    make("td", {}, bar(name, counts, choice)),
  );
}

function table(id, first, rows) {
  const titles = [first, "mentions", "shares: click a part to read it"];
  const head = make("tr", {}, ...titles.map((title) => make("th", { scope: "col" }, title)));
  fill(id, make("thead", {}, head), make("tbody", {}, ...rows));
}

function showTopics() {
  const group = filters.group.value === "" ? null : Number(filters.group.value);
  const wanted = filters.search.value.trim().toLowerCase();
  const rows = topics
    .map((topic) => ({ topic, counts: countsOf(topic, group) }))
    .filter(({ counts }) => sum(counts))
    .filter(({ topic }) => topic.spellings.some((one) => one.toLowerCase().includes(wanted)))
    .sort((a, b) => sum(b.counts) - sum(a.counts))
    .map(({ topic, counts }) => row(topic.name, counts, { topic, group }, topic === chosen.topic));
  table("topics", "aspect", rows);
}

function review([index, label, , probability, start, end]) {
  const [line, text, cells] = reviews[index];
  const characters = [...text]; // offsets count code points, as Python does
  const piece = (from, to) => characters.slice(from, to).join("");
  const column = columns.find((each) => each.label === label);
  const facts = [`${column.title}, ${Math.round(100 * probability)}% sure`, `line ${line}`];
  facts.push(...cells.map(([name, value]) => `${name}: ${value}`));
  const marked = [piece(0, start), make("mark", {}, piece(start, end)), piece(end)];
  const said = make("p", { className: "text", dir: "auto" }, ...marked);
  const about = make("p", { className: "note" }, facts.join(" · "));
  return coloured(make("li", {}, said, about), column);
}

function showDetail() {
  const { topic, group, label } = chosen;
  const column = columns.find((each) => each.label === label);
  fill("subject", topic.name);
  fill("spellings", topic.spellings.length > 1 ? `Written as: ${topic.spellings.join(", ")}` : "");
  if (by) {
    const rows = groups.map(({ name }, index) =>
      row(name, topic.byGroup[index], { topic, group: index }, index === group),
    );
    table("groups", by, rows);
  }
  const counts = countsOf(topic, group);
  const total = column ? counts[label] : sum(counts);
  const quotes = topic.quotes
    .filter((quote) => [null, quote[1]].includes(label) && [null, quote[2]].includes(group))
    .slice(0, MOST_SHOWN);
  const scope = [column?.title ?? "all mentions", groups[group]?.name].filter(Boolean).join(", ");
  const amount = quotes.length < total ? `the clearest ${number(quotes.length)} of ` : "";
  fill("status", `${scope}: ${amount}${number(total)}`);
  fill("reviews", ...quotes.map(review));
}

fill("legend", ...columns.map((c) => coloured(make("span", { className: "key" }, c.title), c)));
filters.group.append(
  new Option("all", ""),
  ...groups.map(({ name, reviews }, index) => new Option(`${name} (${number(reviews)})`, index)),
);
filters.addEventListener("input", showTopics);
filters.addEventListener("submit", (event) => event.preventDefault());
showTopics();
showDetail();
