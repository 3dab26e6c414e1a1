// The browser's half of keeper.py: it stores the history's entries and each tab's desk, and tells the server of them.
// It needs storage.js.
const MOST_UNCONFIRMED = 20;
const narrow = matchMedia("(max-width: 768px)");

// The ids of the entries that the server has.
const known = (game) => (page.known[game] ??= new Set());

function entryIds(game) {
  const prefix = named(game, " entry ");
  return storedNames().filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
}

// As in history.py.
function covers(later, earlier) {
  const stem = earlier.slice(0, earlier.lastIndexOf("-") + 1);
  return later.startsWith(stem) && parseInt(later.slice(stem.length)) >= parseInt(earlier.slice(stem.length));
}

function store(game, entries) {
  const ids = entries.length ? entryIds(game) : [];
  for (const entry of entries) {
    if (ids.some((id) => covers(id, entry.id))) continue;
    const written = write(SHARED, named(game, ` entry ${entry.id}`), JSON.stringify(entry));
    for (const name of ids.filter((id) => covers(entry.id, id)).map((id) => named(game, ` entry ${id}`))) {
      page.refused.delete(name + SHARED);
      if (written) localStorage.removeItem(name);
    }
  }
}

// A browser hosts one table of a game. Each is stored once, so that an older tab cannot put its own back.
function saveHosting({ game, hosting, unhosted }) {
  if (hosting && hosting !== page.hosting[game]) write(SHARED, named(game, " host"), hosting);
  else if (unhosted && read(SHARED, named(game, " host"))?.split(" ")[0] === unhosted) remove(named(game, " host"));
  page.hosting[game] = hosting;
}

function hostedElsewhere({ game, hosted, hosting }) {
  const stored = read(SHARED, named(game, " host"));
  return stored === (hosted || hosting) ? null : stored;
}

function save({ game, slot, entries, forgotten, desk }) {
  for (const id of forgotten) {
    remove(named(game, ` entry ${id}`));
    known(game).delete(id);
  }
  for (const { area, name, text } of [...page.refused.values()]) if (!write(area, name, text)) break;
  store(game, entries.filter(({ id }) => !known(game).has(id)));
  for (const { id } of entries) known(game).add(id);
  write(TAB, named(game, `${slot} desk`), JSON.stringify(desk));
  // A new tab opens where work was last done, not where someone last looked.
  const newest = Number(read(SHARED, named(game, " desk"))?.match(/"worked":([\d.]+)/)?.[1] ?? 0);
  if (!slot && desk.worked >= newest) write(SHARED, named(game, " desk"), JSON.stringify(desk));
  if (!page.refused.size) page.trouble = "";
}

function message(game, ids) {
  const texts = ids.map((id) => read(SHARED, named(game, ` entry ${id}`))).filter(Boolean);
  // Community Cloud frames an app under /~/+/, which is not the address to give out.
  const address = location.origin + folder().replace(/\/~\/\+\/$/, "/");
  return { number: ++page.number, address, narrow: narrow.matches, trouble: page.trouble, texts };
}

function answer({ game, slot }, controls) {
  const ids = entryIds(game);
  page.known[game] = new Set(ids);
  Object.assign(page, { told: [], data: null });
  const held = {
    slot,
    controls,
    own_desk: read(TAB, named(game, " desk")) ?? read(SHARED, named(game, " desk")),
    link_desk: slot ? read(TAB, named(game, `${slot} desk`)) : null,
    autosaves: ["", " unreadable"].map((rest) => read(SHARED, named(game, rest))).filter(Boolean),
    link_autosave: slot ? read(TAB, named(game, slot)) : null,
    hosted: read(SHARED, named(game, " host")),
    page: read(SHARED, named(game, " page")),
  };
  return { ...held, ...message(game, ids) };
}

// Tell the server of another tab's entries and live table, of trouble, and that it can stop repeating itself.
function report() {
  const { data } = page;
  if (!data || !page.trigger || document.hidden) return;
  for (const { number, ids } of page.told) if (number === data.browser.heard) ids.forEach((id) => known(data.game).add(id));
  page.told = page.told.filter(({ number }) => number > data.browser.heard);
  const ids = entryIds(data.game).filter((id) => !known(data.game).has(id));
  const hosted = hostedElsewhere(data);
  const changed = hosted || data.browser.narrow !== narrow.matches || data.browser.trouble !== page.trouble;
  if (!ids.length && !changed && data.entries.length + data.forgotten.length <= MOST_UNCONFIRMED) return;
  page.trigger("told", { ...message(data.game, ids), hosted, stored: data.entries.map(({ id }) => id), gone: data.forgotten });
  page.told.push({ number: page.number, ids });
}

function reportSoon() {
  clearTimeout(page.timer);
  page.timer = setTimeout(report, 400);
}

// The figures fade from the moment that a slider leaves the value that they were drawn for.
function markOutdated() {
  const moved = Object.entries(page.data?.numbers ?? {}).some(([key, value]) => {
    const name = key.replace(/[^\w-]/g, "-");
    const slider = document.querySelector(`:is(.stSidebar, .st-key-key-sliders) .st-key-${name} input[type=range]`);
    return slider && Math.abs(slider.value - value) > 1e-6;
  });
  document.documentElement.toggleAttribute("data-outdated", moved);
}

// Otherwise a browser that is short of room may clear the storage. Firefox asks the person, so wait for real work.
function askToKeep() {
  page.keeping ??= navigator.storage?.persist?.().catch(() => false);
}

// Streamlit remembers that the sidebar was opened or shut by hand, and would then never fold it for Play.
function forgetSidebar({ target }) {
  if (!target.closest?.(".stMain :is([role=tab], button)")) return;
  attempt(() => Object.keys(localStorage).filter((name) => name.startsWith("stSidebarCollapsed")).forEach(remove));
}

function listen() {
  page.listening = true;
  addEventListener("pointerdown", forgetSidebar, true);
  addEventListener("storage", reportSoon);
  document.addEventListener("visibilitychange", reportSoon);
  narrow.addEventListener("change", reportSoon);
  new MutationObserver(markOutdated).observe(document.body, { subtree: true, attributeFilter: ["aria-valuetext"] });
}

export default function ({ data, parentElement, setTriggerValue }) {
  if (!page.listening) listen();
  if (data.role === "ask") {
    // The controls are remembered on the element, since they leave the page when it does.
    page.element = parentElement;
    page.session = data.session;
    if (data.asking) setTriggerValue("told", answer(data, parentElement.controls ?? {}));
    return;
  }
  if (data.role === "listen") page.trigger = setTriggerValue;
  if (data.session === page.session && !(page.data?.serial > data.serial)) {
    page.data = data;
    page.element.controls = data.controls;
    saveHosting(data);
    save(data);
    markOutdated();
    if (data.precious) askToKeep();
    reportSoon();
  }
  return () => page.trigger === setTriggerValue && (page.trigger = null);
}
