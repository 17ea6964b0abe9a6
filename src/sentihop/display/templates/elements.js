// Making elements and filling controls.

const byId = (id) => document.getElementById(id);

// Children are appended as nodes or as text, and never parsed as HTML.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

// The characters of the text from `start` to `end`, with the search's hits among them marked.
function marked(text, start, end, hits) {
  const parts = [];
  let done = start;
  for (const hit of hits) {
    const [from, to] = [Math.max(hit[0], done), Math.min(hit[1], end)];
    if (from >= to) continue;
    parts.push(text.slice(done, from), element("mark", "hit", text.slice(from, to)));
    done = to;
  }
  return [...parts, text.slice(done, end)];
}

// Offers [value, title] pairs, and chooses the first of the wanted values that is among them.
function offer(select, choices, ...wanted) {
  const key = JSON.stringify(choices);
  if (select.dataset.offers !== key) {
    select.replaceChildren(...choices.map(([value, title]) => new Option(title, value)));
    select.dataset.offers = key;
  }
  choose(select, ...wanted);
}

function choose(select, ...wanted) {
  const values = Array.from(select.options, (option) => option.value);
  select.value = wanted.find((value) => values.includes(value)) ?? values[0];
}
