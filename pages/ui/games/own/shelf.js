// The list of a designer's games, and the templates. It needs pages.js. Only opening a game or a file needs the server.
const RESEND_MS = 2500;
const MOST_LISTED = 6;

function allPages() {
  const [prefix, suffix] = [named(""), " page"];
  const games = storedNames().filter((name) => name.startsWith(`${prefix}own-`) && name.endsWith(suffix));
  const pages = games.map((name) => name.slice(prefix.length, -suffix.length)).map((game) => ({ ...storedPage(game), game }));
  return pages.filter((each) => "text" in each).sort((one, other) => other.at - one.at);
}

// "Pig", then "Pig 2".
function withUnusedTitle(text) {
  const used = new Set(allPages().filter((each) => !each.removed).map((each) => titleOf(each.text)));
  if (!used.has(titleOf(text))) return text;
  const stem = titleOf(text).replace(/ \d+$/, "").slice(0, 55);
  for (let number = 2; ; number++) if (!used.has(`${stem} ${number}`)) return retitled(text, `${stem} ${number}`);
}

const pitchOf = (text) => (titleMatch(text) ? text.split('"""')[1].trim().split("\n").slice(1).join(" ").trim() : "");

function createShelf(parent) {
  const root = parent.appendChild(make("div", { className: "pb-own pb-shelf" }));
  const shelf = { choosing: false, all: false, renaming: null, removed: null, erasing: null, problem: "", request: null };
  const change = (changes) => () => (Object.assign(shelf, changes), draw());

  function ask(name, value) {
    clearTimeout(shelf.timer);
    shelf.request = value;
    shelf.trigger(name, { ...value });
    shelf.timer = setTimeout(() => root.isConnected && ask(name, value), RESEND_MS);
    root.ariaBusy = "true";
  }
  const open = (game, tab) => ask("chosen", { game, tab });
  const begin = (text) => shelf.request?.game || open(addPage(withUnusedTitle(text)), "write"); // a double tap makes one game
  const upload = () => chooseFile(shelf.data.most, (data) => ask("file", { data, serial: Date.now() }));

  function answered({ problem = "", text, game }) {
    clearTimeout(shelf.timer);
    Object.assign(shelf, { problem, request: null });
    root.ariaBusy = null;
    if (game && text) storePage(game, storedPage(game) ? { removed: false } : { text });
    if (game) open(game, "notebook");
    else if (text) begin(text);
  }

  function link(game, tab, className, ...content) {
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      open(game, tab);
    };
    return make("a", { href: `${folder()}${game}?tab=${tab}`, className, onclick }, ...content);
  }

  function renaming({ game, text }) {
    const box = make("input", { value: titleOf(text), maxLength: 60, ariaLabel: "The game's name", enterKeyHint: "done" });
    // Each keystroke is stored, so the list is not drawn again meanwhile.
    box.oninput = () => box.value.trim() && storePage(game, { text: retitled(storedPage(game).text, box.value) });
    const onsubmit = (event) => (event.preventDefault(), change({ renaming: null })());
    return make("form", { onsubmit }, box, make("button", {}, "Done"));
  }

  function card(page) {
    const { game, text, at } = page;
    const discard = () => (storePage(game, { removed: true }), change({ removed: game, renaming: null })());
    const tool = (label, symbol, act) => Object.assign(button(icon(symbol), act, "quiet"), { title: label, ariaLabel: `${label} ${titleOf(text)}` });
    return make(
      "li",
      {},
      shelf.renaming === game ? renaming(page) : link(game, "write", "title", make("bdi", {}, titleOf(text))),
      make("p", {}, pitchOf(text)),
      make("small", {}, `Changed ${new Date(at).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" })}`),
      make(
        "div",
        { className: "row" },
        link(game, "write", "button", icon("edit"), "Write"),
        link(game, "play", "button", icon("play_circle"), "Play"),
        make("span", { className: "gap" }),
        tool("Rename", "match_case", () => (change({ renaming: game })(), root.querySelector("input").select())),
        tool("Copy", "content_copy", ({ detail }) => detail < 2 && (addPage(withUnusedTitle(storedPage(game).text)), change({ renaming: null })())),
        tool("Save", "download", () => savePage(storedPage(game).text)),
        tool("Delete", "delete", ({ detail }) => detail < 2 && discard()), // a second tap would land on the next game
      ),
    );
  }

  function erase(game) {
    storedNames().filter((name) => name.startsWith(named(game, " "))).forEach(remove);
    draw();
  }

  function deleted({ game, text }) {
    const back = button("Put it back", () => storePage(game, { removed: false }));
    const ways =
      shelf.erasing === game
        ? ["Its versions and playtests go too.", button("Erase it", ({ detail }) => detail < 2 && erase(game)), button("Keep it", change({ erasing: null }))]
        : [back, button("Erase for good", change({ erasing: game }), "quiet")];
    return make("div", { className: "row" }, make("bdi", { className: "gap" }, titleOf(text)), ways);
  }

  function template({ title, family, pitch, icon: symbol, text }) {
    const content = [icon(symbol), make("b", {}, family), make("span", {}, make("i", {}, `${title}. `), pitch)];
    return button(content, () => begin(text), "template");
  }

  function draw() {
    const pages = allPages();
    const [kept, removed] = [false, true].map((gone) => pages.filter((each) => !!each.removed === gone));
    const last = removed.find((each) => each.game === shelf.removed);
    const unfolded = root.querySelector("details")?.open ?? false;
    const start = button([icon("add"), "Make your own game"], ({ detail }) => detail < 2 && change({ choosing: !shelf.choosing })(), "main");
    start.ariaExpanded = String(shelf.choosing);
    const focused = root.contains(document.activeElement) && document.activeElement.matches(".main");
    const invitation = [make("b", {}, "Have a game in mind? "), "Write its rules on one page, and play it in minutes."];
    const parts = [
      make("div", { className: "row" }, make(kept.length ? "h3" : "p", { className: "gap" }, kept.length ? "Your games" : invitation), start, button("Open a file", upload)),
      shelf.problem && make("p", { className: "problem", role: "alert" }, shelf.problem),
      shelf.choosing && make("p", {}, "Start from the game that is most like yours. You will change it line by line, and play it as you go."),
      shelf.choosing && make("div", { className: "templates" }, shelf.data.templates.map(template)),
      kept.length && make("ul", {}, kept.slice(0, shelf.all ? undefined : MOST_LISTED).map(card)),
      !shelf.all && kept.length > MOST_LISTED && button(`Show all ${kept.length}`, change({ all: true }), "quiet"),
      last && make("div", { className: "row", role: "status" }, `Deleted “${titleOf(last.text)}”.`, button("Undo", () => storePage(last.game, { removed: false }))),
      removed.length && make("details", { open: unfolded }, make("summary", {}, `Deleted games (${removed.length})`), removed.map(deleted)),
    ];
    root.replaceChildren(...parts.filter(Boolean));
    if (focused) start.focus();
  }

  // Drawing it again for no reason would take a button from under a finger.
  let drawn = null;
  function refresh() {
    const now = JSON.stringify([allPages(), shelf.problem]);
    if (now !== drawn && !shelf.renaming) draw();
    drawn = now;
  }
  root.onkeydown = (event) => event.stopPropagation(); // Streamlit has shortcuts on plain letters
  return (data, trigger) => {
    Object.assign(shelf, { data, trigger });
    if (data.reply && data.reply.serial === shelf.request?.serial) answered(data.reply);
    refresh();
    return whenPagesChange(refresh);
  };
}

export default function ({ data, parentElement: parent, setTriggerValue }) {
  return (parent.shelf ??= createShelf(parent))(data, setTriggerValue);
}
