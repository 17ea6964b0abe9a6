// The address is a page's only state. Controls and links change the address, and the page follows it.
// A page defines `render()`, `address()` for its controls' present values, and `follow(link)`.

let isTyping = false; // the keystrokes of one search are one step of the history

function queryOf(form, changes) {
  const values = Object.entries({ ...Object.fromEntries(new FormData(form)), ...changes });
  return `?${new URLSearchParams(values.filter(([, value]) => value))}`;
}

function go(url, replaces = false) {
  history[replaces ? "replaceState" : "pushState"]({}, "", url);
  isTyping = false;
  render();
}

const unescapedFragment = () => new URLSearchParams(`id=${location.hash.slice(1)}`).get("id");

// A new entry of the history has no state. One that was left by a link knows how far down that was:
// the browser's own way back can end at the fragment, which is the top of the view.
function arrive() {
  isTyping = false;
  render();
  const top = history.state?.top;
  if (!history.state) byId(unescapedFragment())?.scrollIntoView();
  else if (top) requestAnimationFrame(() => scrollTo(0, top));
  history.replaceState({}, "");
}

function followLink(event) {
  const target = event.target.closest("a");
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  history.replaceState({ top: scrollY }, "");
  if (!target.getAttribute("href").startsWith("?")) return;
  event.preventDefault(); // a new query would load the whole file again
  follow(target);
}

function followAddress(form) {
  const { search } = form.elements;
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    go(address(), isTyping && target === search);
    isTyping = target === search;
  });
  search.addEventListener("change", () => (isTyping = false));
  addEventListener("click", followLink);
  addEventListener("popstate", arrive);
  arrive();
}
