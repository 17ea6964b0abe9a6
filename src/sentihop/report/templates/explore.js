"use strict";

const PAGE_SIZE = 20;
const LONG_TEXT = 120; // words; the attention of a longer text is drawn only on request

const byId = (id) => document.getElementById(id);
const datasets = JSON.parse(byId("data").textContent);
const filters = byId("filters").elements;
let matches = [];
let first = 0;

// Children are appended as nodes or as text, and never parsed as HTML.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

// Keeps the present choice if it is among the new names.
function fill(select, names, { blank, fallback } = {}) {
  const before = select.selectedOptions[0]?.text;
  const chosen = names.includes(before) ? before : fallback;
  const options = names.map((name, index) => new Option(name, index, false, name === chosen));
  select.replaceChildren(...(blank ? [new Option(blank, "")] : []), ...options);
}

function currentDataset() {
  return datasets[filters.dataset.value];
}

function answer(example, variant) {
  const [label, confidence, attention] = example.answers[variant];
  return { label, confidence, attention, right: label === example.label };
}

function passes(example) {
  const { variant, outcome, slice, rival, search } = filters;
  const given = answer(example, variant.value);
  return (
    (!outcome.value || given.right === (outcome.value === "right")) &&
    (!slice.value || example.slices.includes(Number(slice.value))) &&
    (!rival.value || given.label !== answer(example, rival.value).label) &&
    (!search.value || example.text.join("").toLowerCase().includes(search.value.toLowerCase()))
  );
}

// A weight is stored as one byte, of its square root.
function hopsOf(attention, words) {
  const weights = Array.from(atob(attention), (byte) => (byte.charCodeAt(0) / 255) ** 2);
  return Array.from({ length: weights.length / words }, (_, hop) =>
    weights.slice(hop * words, (hop + 1) * words),
  );
}

function hopLine(example, weights, title, darkest) {
  const line = element("span");
  example.words.forEach((text, index) => {
    const inAspect = index >= example.aspect[0] && index < example.aspect[1];
    const word = element("span", inAspect ? "word aspect" : "word", text);
    word.title = weights[index].toFixed(2);
    word.style.setProperty("--share", `${Math.round((100 * weights[index]) / darkest)}%`);
    line.append(word, " ");
  });
  const most = Math.max(...weights);
  const peak = most ? `${example.words[weights.indexOf(most)]} ${most.toFixed(2)}` : "";
  const name = element("span", "note", title);
  return element("div", "hop", name, line, element("span", "note", peak));
}

function attentionPanel(example, name, attention) {
  const panel = element("details", "", element("summary", "", `Attention of ${name}`));
  const draw = () => {
    if (!panel.open || panel.childElementCount > 1) return;
    const hops = hopsOf(attention, example.words.length);
    const darkest = Math.max(...hops.map((weights) => Math.max(...weights))) || 1;
    const step = name === "compact" ? "head" : "hop";
    panel.append(...hops.map((row, at) => hopLine(example, row, `${step} ${at + 1}`, darkest)));
  };
  panel.open = example.words.length <= LONG_TEXT;
  panel.addEventListener("toggle", draw);
  draw();
  return panel;
}

function card(example) {
  const { variants, slices } = currentDataset();
  const [before, aspect, after] = example.text;
  const text = element("p", "text", before, aspect && element("mark", "", aspect), after);
  const answers = element("p", "answers", element("span", "", `expected: ${example.label}`));
  const item = element("li", "", text, answers);
  for (const variant of [filters.variant.value, filters.rival.value].filter(Boolean)) {
    const { label, confidence, attention, right } = answer(example, variant);
    const verdict = right ? "right" : "wrong";
    const said = `${variants[variant]}: ${label} (${confidence}% sure), ${verdict}`;
    answers.append(element("span", verdict, said));
    if (attention) item.append(attentionPanel(example, variants[variant], attention));
  }
  answers.append(element("span", "note", example.slices.map((index) => slices[index]).join(", ")));
  return item;
}

function showPage(start) {
  const { examples, total } = currentDataset();
  first = start;
  const shown = matches.slice(first, first + PAGE_SIZE);
  const range = shown.length ? ` Showing ${first + 1} to ${first + shown.length}.` : "";
  const cut = examples.length < total ? ` Only the first ${examples.length} of ${total} fit in this file.` : "";
  byId("status").textContent = `${matches.length} of ${examples.length} examples match.${range}${cut}`;
  byId("examples").replaceChildren(...shown.map(card));
  // Not `disabled`, which would drop the keyboard's focus on the last page.
  byId("previous").ariaDisabled = first === 0;
  byId("next").ariaDisabled = first + PAGE_SIZE >= matches.length;
}

function turnPage(step) {
  const start = first + step * PAGE_SIZE;
  if (start < 0 || start >= matches.length) return;
  showPage(start);
  byId("errors").scrollIntoView();
}

function loadDataset() {
  const { variants, slices, opening } = currentDataset();
  fill(filters.variant, variants, { fallback: opening });
  fill(filters.rival, variants, { blank: "no comparison" });
  fill(filters.slice, slices, { blank: "all examples" });
}

function applyFilters() {
  matches = currentDataset().examples.filter(passes);
  showPage(0);
}

function showView() {
  const view = location.hash === "#errors" ? "errors" : "report";
  for (const id of ["report", "errors"]) {
    byId(id).hidden = id !== view;
    document.querySelector(`nav [href="#${id}"]`).ariaCurrent = id === view;
  }
  byId(location.hash.slice(1))?.scrollIntoView();
}

addEventListener("hashchange", showView);
showView();
byId("filters").addEventListener("submit", (event) => event.preventDefault());
if (datasets.length) {
  fill(filters.dataset, datasets.map((dataset) => dataset.name));
  loadDataset();
  applyFilters();
  filters.dataset.addEventListener("input", loadDataset);
  byId("filters").addEventListener("input", applyFilters);
  byId("previous").addEventListener("click", () => turnPage(-1));
  byId("next").addEventListener("click", () => turnPage(1));
} else {
  byId("status").textContent = "Nothing was trained.";
}
