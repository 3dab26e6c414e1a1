// The language as the editor knows it: its colours, its indenting, and the names that it completes and explains.
const KEYWORDS = /^(?:def|if|elif|else|for|while|in|not|and|or|is|return|break|continue|lambda|pass)\b/;

function nextToken(stream, state) {
  const afterDef = state.afterDef;
  if (stream.eatSpace()) return null;
  state.afterDef = false;
  if (state.inWords || stream.match('"""')) {
    state.inWords = !stream.match(/^.*?"""/);
    if (state.inWords) stream.skipToEnd();
    return "docString";
  }
  if (stream.match(/^#.*/)) return "comment";
  if (stream.match(/^f?(?:"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?)/)) return "string";
  if (stream.match(/^\d[\d_]*/)) return "number";
  if (stream.match(KEYWORDS) || stream.match(/^@\w*/)) {
    state.afterDef = stream.current() === "def";
    return "keyword";
  }
  if (stream.match(/^(?:True|False|None|[A-Z][A-Z_]+)\b/)) return "atom";
  if (stream.match(/^[\p{L}_][\p{L}\d_]*/u)) return afterDef ? "heading" : stream.peek() === "(" ? "labelName" : null;
  stream.next();
  return null;
}

function indentAfter(context, position) {
  const { text } = context.lineAt(position, -1);
  const opens = /[:([]\s*(#.*)?$/.test(text);
  return text.search(/\S|$/) + (opens ? context.unit : 0);
}

// A long line wraps under its own beginning, so that the page keeps its shape.
function hangingIndents({ doc }) {
  const { Decoration } = CodeMirror;
  const lines = Array.from({ length: doc.lines }, (_, place) => doc.line(place + 1));
  const hanging = (line) => Decoration.line({ attributes: { style: `--hang:${Math.min(line.text.search(/\S|$/), 24) + 2}ch` } });
  return Decoration.set(lines.map((line) => hanging(line).range(line.from)));
}

function isProse(state, position) {
  const line = state.sliceDoc(state.doc.lineAt(position).from, position);
  return state.sliceDoc(0, position).split('"""').length % 2 === 0 || /["'#]/.test(line.replace(/"[^"]*"|'[^']*'/g, ""));
}

// What the word before a dot stands for, as far as its name tells. Empty if there is no dot.
function holdersBefore(state, position, words) {
  const found = state.sliceDoc(state.doc.lineAt(position).from, position).match(/(\w*)\.$/);
  if (!found) return [""];
  const [, holder] = found;
  if (holder === "table" || holder === "asked") return [holder];
  if (words.some((word) => word.name === holder && word.help.startsWith("A pile"))) return ["pile"];
  if (/card|die$|top|bottom/.test(holder)) return ["card"];
  return /each|player|rival|leader|dealer|winner|owner|left|right/.test(holder) ? ["player"] : ["player", "card", "pile", "list"];
}

const explanation = ({ example, help }) => make("div", { className: "explained" }, make("code", {}, example), make("p", {}, withCode(help)));

function complete(context, words) {
  const { from, text } = context.matchBefore(/\w*/);
  const holders = holdersBefore(context.state, from, words);
  if (isProse(context.state, context.pos) || /^\d/.test(text) || !(text || holders[0] || context.explicit)) return null;
  const known = new Map(words.filter((word) => holders.includes(word.after)).map((word) => [word.name, word]));
  const options = [...known.values()].map((word) => ({ label: word.name, info: () => explanation(word) }));
  const typed = holders[0] ? [] : (context.state.doc.toString().replace(/"""[^]*?"""|"[^"\n]*"|#.*|\.\w+/g, "").match(/\b[a-z_]\w+/g) ?? []);
  const local = [...new Set(typed)].filter((name) => !known.has(name) && typed.filter((each) => each === name).length > (name === text));
  // Enter after a whole word starts a new line, and does not make a longer word of it.
  if (!context.explicit && (known.has(text) || local.includes(text))) return null;
  return { from, options: [...options, ...local.map((label) => ({ label }))] };
}

function explain({ state }, position, words) {
  const range = state.wordAt(position);
  if (!range || isProse(state, position)) return null;
  const [name, holders] = [state.sliceDoc(range.from, range.to), holdersBefore(state, range.from, words)];
  const word = words.find((each) => each.name === name && holders.includes(each.after));
  return word ? { pos: range.from, end: range.to, above: true, create: () => ({ dom: explanation(word) }) } : null;
}

// `words` gives the names as they are now.
function rulesLanguage(words) {
  const { EditorView, HighlightStyle, StreamLanguage, tags } = CodeMirror;
  const kinds = ["docString", "comment", "string", "number", "keyword", "atom", "heading", "labelName"];
  return [
    StreamLanguage.define({ startState: () => ({}), token: nextToken, languageData: { commentTokens: { line: "#" } } }),
    CodeMirror.syntaxHighlighting(HighlightStyle.define(kinds.map((kind) => ({ tag: tags[kind], class: `is-${kind}` })))),
    CodeMirror.indentUnit.of("    "),
    CodeMirror.indentService.of(indentAfter),
    EditorView.lineWrapping,
    EditorView.decorations.compute(["doc"], hangingIndents),
    CodeMirror.bracketMatching(),
    CodeMirror.autocompletion({ override: [(context) => complete(context, words())], icons: false }),
    CodeMirror.hoverTooltip((view, position) => explain(view, position, words()), { hoverTime: 500, hideOnChange: true }),
  ];
}
