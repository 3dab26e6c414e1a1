// A designer's pages of rules in the browser's storage, and what the shelf and the editor both do with them.
// It needs storage.js. A page is { version, text, at, removed, aside }: see docs/formats.md.
const PAGE_VERSION = 1;
const TITLE = /^(\s*(?:#.*\n\s*)*"""\s*)(.*?)("""|$)/m;

function storedPage(game) {
  try {
    const found = JSON.parse(read(SHARED, named(game, " page")));
    return typeof found?.text === "string" ? found : null;
  } catch {
    return null; // a damaged one is left where it is
  }
}

function storePage(game, changes) {
  const worked = "text" in changes && { at: Date.now(), removed: false };
  write(SHARED, named(game, " page"), JSON.stringify({ version: PAGE_VERSION, ...storedPage(game), ...worked, ...changes }));
  dispatchEvent(new Event("playbench-pages"));
}

// Here or in another tab, which a tab that was asleep finds out on waking. Returns what stops it.
function whenPagesChange(then) {
  const listening = new AbortController();
  for (const name of ["playbench-pages", "storage", "focus", "pageshow", "visibilitychange"]) addEventListener(name, then, { signal: listening.signal });
  return () => listening.abort();
}

function titleMatch(text) {
  const found = text.match(TITLE);
  return found?.index === 0 ? found : null;
}
const titleOf = (text) => titleMatch(text)?.[2].trim() || "My game";
const slugOf = (text) => titleOf(text).toLowerCase().replace(/[^a-z0-9]+/g, "-").slice(0, 40).replace(/^-|-$/g, "") || "game";

function retitled(text, title) {
  const plain = title.replace(/["\\]/g, "'").trim();
  return titleMatch(text) ? text.replace(TITLE, (_, before, __, after) => before + plain + after) : `"""${plain}"""\n\n${text}`;
}

// The editor indents with spaces, which cannot be mixed with tabs. It shows a tab as four of them.
const withSpaces = (text) => text.replace(/^[ \t]+/gm, (margin) => margin.replace(/ {0,3}\t| {4}/g, "    "));

// Returns its name, which is its address.
function addPage(text) {
  const [number] = crypto.getRandomValues(new Uint32Array(1));
  const game = `own-${slugOf(text)}-${number.toString(16).padStart(8, "0")}`;
  storePage(game, { text: withSpaces(text) });
  return game;
}

function savePage(text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" })); // or a phone adds ".txt"
  Object.assign(document.createElement("a"), { href, download: `${slugOf(text)}.rules` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 600_000); // a phone first asks whether to keep it
}

// In base 64. Of one that is too large, only enough for the server to say so.
function chooseFile(most, then) {
  const input = make("input", { type: "file" });
  input.onchange = () => {
    const reader = Object.assign(new FileReader(), { onload: () => then(reader.result.split(",")[1] ?? "") });
    if (input.files[0]) reader.readAsDataURL(input.files[0].slice(0, most + 1));
  };
  input.click();
}

// Children that are text stay text.
function make(name, properties = {}, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children.flat().filter(Boolean));
  return element;
}
const icon = (name) => make("span", { className: "symbol", ariaHidden: "true", translate: false }, name);
const button = (label, onclick, className = "") => make("button", { type: "button", className, onclick }, label);
const withCode = (text) => text.split("`").map((part, place) => (place % 2 ? make("code", {}, part) : part));
