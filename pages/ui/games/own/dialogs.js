// The editor's three dialogs: ready-made lines, a list of cards, and the language's words.
const EXAMPLE_CARDS = "Name\tCost\tPoints\tCopies\nMill\t2\t1\t4\nCastle\t5\t4\t2";

function showDialog(root, title, ...content) {
  const dialog = make("dialog", { ariaLabel: title, onclose: () => dialog.remove() });
  const close = Object.assign(button(icon("close"), () => dialog.close(), "quiet"), { ariaLabel: "Close" });
  dialog.append(make("div", { className: "dialog" }, make("div", { className: "row" }, make("h3", { className: "gap" }, title), close), ...content));
  // The second tap of a double one neither closes it nor chooses from it.
  const opened = performance.now();
  dialog.addEventListener("click", (event) => event.detail > 1 && performance.now() - opened < 500 && event.stopPropagation(), true);
  dialog.onpointerdown = ({ target }) => target === dialog && performance.now() - opened > 500 && dialog.close();
  root.appendChild(dialog).showModal();
  return dialog;
}

function snippetDialog(root, snippets, line, insert) {
  const choice = ({ title, lines }) => button([make("b", {}, title), make("code", {}, lines)], () => (dialog.close(), insert(title)), "snippet");
  const groups = [...new Set(snippets.map((each) => each.group))].map((group) => [
    make("h4", {}, group),
    make("div", { className: "snippets" }, snippets.filter((each) => each.group === group).map(choice)),
  ]);
  const where = line ? `They go in after line ${line}, where the cursor is` : "They go in at the start of the game or of a turn";
  const dialog = showDialog(root, "Insert ready-made lines", make("p", {}, `${where}, with any piles and counters that they need.`), ...groups);
}

// `send` is given the request and what to do with the reply.
function cardsDialog(root, text, pasted, most, send) {
  const piles = [...text.matchAll(/^table\.(\w+)\s*=\s*pile\(/gm)].map(([, name]) => name);
  const filled = text.match(/^table\.(\w+)\s*=\s*pile\(\s*(?:cards?|standard_deck)\(/m)?.[1];
  const rows = make("textarea", { rows: 8, value: pasted, placeholder: EXAMPLE_CARDS, wrap: "off", spellcheck: false });
  const pile = make("input", { value: filled ?? "deck", maxLength: 40, autocapitalize: "off" });
  const [fate, problem] = [make("small"), make("p", { className: "problem", role: "alert" })];
  pile.oninput = () => (fate.textContent = piles.includes(pile.value.trim()) ? "They take the place of its cards. Undo brings those back." : "This will be a new pile, face down.");
  pile.oninput();
  const answered = (reply) => (reply.problem ? problem.replaceChildren(...withCode(reply.problem)) : dialog.close());
  const submit = (source) => send({ act: "cards", name: pile.value.trim(), ...source }, answered);
  const dialog = showDialog(
    root,
    "Cards from a spreadsheet",
    make("p", {}, "Use a row for each card, under headings. Name, Copies and Text mean what they say. Any other column goes on the cards, such as ", make("code", {}, "card.cost"), "."),
    make("label", {}, "Copy the cells, and paste them here", rows),
    make("label", {}, "The pile that they go in", pile, fate),
    problem,
    make("div", { className: "row" }, button("Put them in", () => submit({ pasted: rows.value }), "main"), button("Use a file instead", () => chooseFile(most, (file) => submit({ file })))),
  );
  rows.focus();
}

const HOW_A_PAGE_READS = [
  "The first line is the title. Words between three quotation marks are your rulebook.",
  "At the top stand the settings, which become sliders, and the pieces: `table.` for what is shared, `each.` for what every player has.",
  "The game begins at `def play():` and reads downwards. Indented lines belong to the line above them that ends in a colon.",
  "A player decides something at each `choose` or `pick`. The game ends at `win(...)`, or at the end of `play`, when the highest score wins.",
];

function wordsDialog(root, words) {
  const search = make("input", { type: "search", placeholder: "Look up a word, such as shuffle", ariaLabel: "Look up a word" });
  const [reading, found] = [make("ul", {}, HOW_A_PAGE_READS.map((line) => make("li", {}, withCode(line)))), make("div", { className: "found" })];
  search.oninput = () => {
    const wanted = search.value.trim().toLowerCase();
    const fitting = words.filter(({ name, example, help }) => `${name} ${example} ${help}`.toLowerCase().includes(wanted));
    reading.hidden = !!wanted;
    found.replaceChildren(...(fitting.length ? fitting.map(explanation) : ["No word fits that."]));
  };
  search.oninput();
  showDialog(root, "How to write rules", search, reading, found);
}
