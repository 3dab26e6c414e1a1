// Marks on the editor's lines. Each kind is a layer, which moves with the text until it is set again.
function markLayer() {
  const { Decoration, EditorView, StateEffect, StateField } = CodeMirror;
  const replace = StateEffect.define();
  const field = StateField.define({
    create: () => Decoration.none,
    update: (marks, { changes, effects }) => effects.find((each) => each.is(replace))?.value ?? marks.map(changes),
    provide: (self) => EditorView.decorations.from(self),
  });
  const set = (view, ranges) => view.dispatch({ effects: replace.of(Decoration.set(ranges, true)) });
  return { field, set };
}

const lineOf = ({ state: { doc } }, number) => doc.line(Math.max(1, Math.min(number, doc.lines)));

const tinted = (view, number, kind, title) =>
  CodeMirror.Decoration.line({ class: kind, attributes: title ? { title } : {} }).range(lineOf(view, number).from);

function noteUnder(view, number, content) {
  const widget = Object.assign(new CodeMirror.WidgetType(), { toDOM: () => make("div", { className: "note-place" }, content) });
  return CodeMirror.Decoration.widget({ widget, block: true, side: 1 }).range(lineOf(view, number).to);
}

function goTo(view, number) {
  const anchor = lineOf(view, number).to;
  view.dispatch({ selection: { anchor }, effects: CodeMirror.EditorView.scrollIntoView(anchor, { y: "center" }) });
  view.focus();
}
