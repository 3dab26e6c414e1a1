// The browser's storage, under this app's names. What it refuses is held for as long as the page is open.
const [SHARED, TAB] = ["localStorage", "sessionStorage"];
// `refused` holds what storage would not take, so that it still outlasts a session.
const page = (window.playbenchKeeper ??= { refused: new Map(), trouble: "", known: {}, hosting: {}, told: [], number: 0 });

const folder = () => new URL("../..", import.meta.url).pathname; // the app's, on any page: see served.py
const named = (game, rest = "") => `playbench ${folder()} ${game}${rest}`;

function attempt(action) {
  try {
    return action();
  } catch (error) {
    page.trouble = error.name === "QuotaExceededError" ? "full" : "blocked";
    return null;
  }
}

const read = (area, name) => page.refused.get(name + area)?.text ?? attempt(() => window[area].getItem(name));

function write(area, name, text) {
  page.refused.set(name + area, { area, name, text });
  return attempt(() => (window[area].setItem(name, text), page.refused.delete(name + area)));
}

function remove(name) {
  page.refused.delete(name + SHARED);
  attempt(() => localStorage.removeItem(name));
}

function storedNames() {
  const refused = [...page.refused.values()].filter(({ area }) => area === SHARED).map(({ name }) => name);
  return [...new Set([...(attempt(() => Object.keys(localStorage)) ?? []), ...refused])];
}
