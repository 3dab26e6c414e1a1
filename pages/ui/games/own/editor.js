// The editor. It stores every keystroke (pages.js), and typing.js takes the text to the server, which answers with marks.
const RESEND_MS = 2500;
const NOTE_MS = 1200; // of quiet, before a line that is still being typed is called a mistake
const FLASH_MS = 2500;
const editors = (window.playbenchEditors ??= {}); // so that the cursor and Undo outlast a visit to another tab

// The one stretch in which two texts differ.
function difference(before, after) {
  let [from, tail] = [0, 0];
  const shorter = Math.min(before.length, after.length);
  while (from < shorter && before[from] === after[from]) from++;
  while (tail < shorter - from && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}

function createEditor({ game, from_link: fromLink, findings }) {
  const { Annotation, ChangeSet, EditorState, EditorView, isolateHistory } = CodeMirror;
  const [wrong, waiting, fresh] = [markLayer(), markLayer(), markLayer()];
  const fromStorage = Annotation.define();
  const [tools, notice, status] = ["row tools", "row notice", "row status"].map((className) => make("div", { className }));
  const root = make("div", { className: "pb-own pb-editor" }, tools, notice, make("div", { className: "sheet" }), status);
  const timers = {};
  const after = (name, ms, then) => (clearTimeout(timers[name]), (timers[name] = then && setTimeout(then, ms)));
  let [data, trigger, pending, marked, typedAt, hadFocus, scroll] = [null, null, null, null, -Infinity, false, null];

  const stored = () => (fromLink ? null : storedPage(game))?.text ?? (data?.findings ?? findings).text;
  const text = () => view.state.doc.toString();
  const rewrite = (wanted, ...annotations) =>
    view.dispatch({ changes: difference(text(), wanted), annotations: [isolateHistory.of("full"), ...annotations] });

  function changed(update) {
    if (!update.docChanged) return;
    if (pending) pending.since = pending.since.compose(update.changes);
    typedAt = update.transactions.some((each) => each.isUserEvent("input") || each.isUserEvent("delete")) ? performance.now() : -Infinity;
    if (!update.transactions.some((each) => each.annotation(fromStorage))) storePage(game, { text: text() });
    marked = null;
    after("marks", 0, showFindings);
  }

  function pasted(event) {
    const cells = event.clipboardData.getData("text/plain");
    const rows = cells.trim().split("\n");
    if (fromLink || rows.length < 2 || !/^[^\t=]+\t/.test(rows[0]) || /^\s*def /m.test(cells)) return false;
    openCards(cells);
    return true;
  }

  const keys = [
    { key: "Tab", run: (view) => CodeMirror.acceptCompletion(view) || CodeMirror.indentMore(view), shift: CodeMirror.indentLess },
    { key: "Mod-s", run: () => (say("ready", "Every keystroke is kept in this browser. Save makes a file."), true) },
  ];
  const view = new EditorView({
    doc: stored(),
    parent: root.querySelector(".sheet"),
    extensions: [
      [wrong.field, waiting.field, fresh.field],
      [CodeMirror.lineNumbers(), CodeMirror.highlightActiveLine(), CodeMirror.history()],
      CodeMirror.keymap.of([...keys, ...CodeMirror.defaultKeymap, ...CodeMirror.historyKeymap]),
      rulesLanguage(() => data.words),
      EditorState.readOnly.of(fromLink),
      EditorView.contentAttributes.of({ "aria-label": "The rules. Escape, then Tab, leaves them." }),
      EditorView.updateListener.of(changed),
      EditorView.clipboardInputFilter.of(withSpaces),
      EditorView.domEventHandlers({ paste: pasted }),
    ],
  });

  function deliver() {
    trigger("request", { ...pending.request });
    after("resend", RESEND_MS, () => pending && root.isConnected && deliver());
  }
  function send(request, then = () => {}) {
    const { doc } = view.state;
    pending = { request: { ...request, text: text(), serial: Date.now() }, then, doc, since: ChangeSet.empty(doc.length) };
    deliver();
  }
  // The server's changes are to the text as it was sent, so they are moved past whatever has been typed since.
  function answered(reply) {
    const { doc, since, then } = pending;
    pending = null;
    then(reply);
    if (!reply.changes) return;
    const start = (line) => (line < doc.lines ? doc.line(line + 1).from : doc.length);
    const changes = ChangeSet.of(reply.changes.map(([from, to, insert]) => ({ from: start(from), to: start(to), insert })), doc.length).map(since);
    view.dispatch({ changes, annotations: isolateHistory.of("full") });
    const lines = [];
    changes.iterChangedRanges((_, __, from, to) => {
      for (let line = view.state.doc.lineAt(from).number; line <= view.state.doc.lineAt(Math.max(from, to - 1)).number; line++) lines.push(line);
    });
    fresh.set(view, lines.map((line) => tinted(view, line, "fresh")));
    after("fresh", FLASH_MS, () => fresh.set(view, []));
    if (since.empty) goTo(view, reply.line);
  }

  function respell(number, [misspelt, meant]) {
    const { from, to, text: line } = lineOf(view, number);
    view.dispatch({ changes: { from, to, insert: line.replace(/[\p{L}\d_]+/gu, (word) => (word === misspelt ? meant : word)) } });
    view.focus();
  }
  function note({ line, message, respell: words, in_play: inPlay }) {
    const mend = words && !fromLink && button(["Use ", make("code", {}, words[1])], () => respell(line, words));
    const watch = inPlay && button([icon("play_circle"), "Show me that game"], () => send({ act: "fault", line }));
    return noteUnder(view, line, make("div", { className: "note" }, make("p", {}, withCode(message)), mend, watch));
  }

  function say(kind, ...content) {
    const symbol = { ready: "check_circle", wrong: "error", checking: "more_horiz" }[kind];
    status.dataset.kind = kind;
    status.replaceChildren(icon(symbol), make("p", { className: "gap", role: "status" }, ...content));
  }
  function sayFindings({ marks, unreached, games }) {
    const jump = (line, label) => button(label, () => goTo(view, line), "link");
    const [first] = marks;
    if (first?.in_play) return say("wrong", "Some games go wrong at ", jump(first.line, `line ${first.line}`), ".");
    if (first) {
      const kept = data.working && [" The last rules that worked are still in play. ", button("Go back to them", () => rewrite(data.working), "link")];
      return say("wrong", jump(first.line, `Line ${first.line}`), " needs mending.", kept);
    }
    const count = unreached.length > 1 ? `${unreached.length} lines` : `line ${unreached[0]}`;
    const missed = unreached.length ? [", and never reached ", jump(unreached[0], count), "."] : ", and met no fault.";
    say("ready", make("b", {}, "Ready to play. "), games ? [`Bots tried ${games.toLocaleString("en")} games`, ...[missed].flat()] : []);
  }
  function showFindings() {
    const { findings: found } = data;
    if (found.text !== text()) return say("checking", "Checking…");
    const wait = typedAt + NOTE_MS - performance.now();
    const beingTyped = found.marks.some(({ line }) => Math.abs(line - view.state.doc.lineAt(view.state.selection.main.head).number) < 2);
    if (beingTyped && wait > 0) return after("marks", wait, showFindings);
    if (marked === (marked = JSON.stringify(found))) return;
    const why = `None of ${found.games.toLocaleString("en")} games reached this line, under these settings.`;
    const marks = found.marks.flatMap((mark) => [tinted(view, mark.line, "wrong"), note(mark)]);
    wrong.set(view, [...marks, ...found.unreached.map((line) => tinted(view, line, "unreached", why))]);
    sayFindings(found);
  }

  function showNotice() {
    const { aside, told } = (!fromLink && storedPage(game)) || {};
    const kind = fromLink ? "link" : aside ? "aside" : told ? "" : "first";
    if (notice.dataset.kind === kind) return;
    const sentence = (words) => make("p", { className: "gap" }, words);
    const copy = () => pending || send({ act: "open", name: addPage(text()) });
    const bringBack = () => (rewrite(storedPage(game).aside), storePage(game, { aside: undefined }));
    const parts = {
      link: [sentence("These rules came with a link."), button("Edit a copy of my own", copy, "main")],
      aside: [sentence("An edit of yours was set aside to open these rules."), button("Bring it back", bringBack), button("Drop it", () => storePage(game, { aside: undefined }), "quiet")],
      first: [sentence(`This page is the whole game. Change its name or a number, and ${data.narrow ? "press Play" : "the table follows as you type"}.`), button("Got it", () => storePage(game, { told: true }), "quiet")],
    };
    notice.dataset.kind = kind;
    notice.replaceChildren(...(parts[kind] ?? []));
  }

  const cursorLine = () => view.state.doc.lineAt(view.state.selection.main.head).number;
  const openCards = (cells = "") => cardsDialog(root, text(), cells, data.most, send);
  function openSnippets() {
    const inRule = /^def /m.test(view.state.sliceDoc(0, lineOf(view, cursorLine()).to));
    snippetDialog(root, data.snippets, inRule && cursorLine(), (name) => send({ act: "snippet", name, line: cursorLine() }));
  }
  const labelled = (label, symbol, act, kind = "quiet") =>
    Object.assign(button([icon(symbol), make("span", { className: "label" }, label)], act, kind), { title: label, ariaLabel: label });
  const editing = [labelled("Insert", "add", openSnippets, "quiet named"), labelled("Cards", "playing_cards", () => openCards(), "quiet named")];
  const steps = [labelled("Undo typing", "undo", () => CodeMirror.undo(view)), labelled("Redo typing", "redo", () => CodeMirror.redo(view))];
  const play = labelled("Play", "play_arrow", () => send({ act: "play" }), "main named");
  tools.append(...(fromLink ? [] : editing), labelled("Help", "help", () => wordsDialog(root, data.words), "quiet named"), make("span", { className: "gap" }));
  tools.append(...(fromLink ? [] : steps), labelled("Save as a file", "download", () => savePage(text())), play);

  // The line at which the game on the table is waiting.
  function pointAt() {
    const hosts = [...document.querySelectorAll(".st-key-beside-the-editor *")];
    const line = Number(hosts.map((each) => each.shadowRoot?.querySelector("[data-line]")).find(Boolean)?.dataset.line);
    if (text() === data.working) waiting.set(view, line ? [tinted(view, line, "waiting", "The game on the table is here.")] : []);
  }
  function followStorage() {
    if (stored() !== text()) rewrite(stored(), fromStorage.of(true));
    showNotice();
  }

  root.onkeydown = (event) => event.stopPropagation(); // Streamlit and the table have shortcuts on plain keys
  view.scrollDOM.addEventListener("scroll", () => root.isConnected && (scroll = view.scrollSnapshot()));
  return (parent, newData, newTrigger) => {
    [data, trigger] = [newData, newTrigger];
    if (root.parentNode !== parent) {
      parent.append(root);
      if (scroll) view.dispatch({ effects: scroll });
      if (hadFocus) view.focus();
    }
    play.hidden = !data.narrow;
    followStorage();
    if (pending && data.reply?.serial === pending.request.serial) answered(data.reply);
    showFindings();
    pointAt();
    const stop = whenPagesChange(followStorage);
    addEventListener("playbench-table", pointAt);
    return () => {
      hadFocus = view.hasFocus;
      stop();
      removeEventListener("playbench-table", pointAt);
    };
  };
}

export default function ({ data, parentElement: parent, setTriggerValue }) {
  return (editors[`${data.game} ${data.from_link}`] ??= createEditor(data))(parent, data, setTriggerValue);
}
