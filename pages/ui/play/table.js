// The table's behaviour, for every game. The server draws it (escaping all text); this patches the page and reports clicks.

// Make `live` match `wanted` in place, so that focus, typing and scrolling survive and pawns can glide.
function patch(live, wanted, table) {
  const [old, nodes] = [[...live.childNodes], [...wanted.childNodes]];
  old.slice(nodes.length).forEach((node) => node.remove());
  nodes.forEach((node, index) => {
    const existing = old[index];
    if (!existing) return live.append(node);
    if (existing.nodeName !== node.nodeName || existing.dataset?.field !== node.dataset?.field) return existing.replaceWith(node);
    if (node.nodeType !== Node.ELEMENT_NODE) return void (existing.data === node.data || (existing.data = node.data));
    if (existing.matches(".autoplay, .speed")) return; // the browser's own
    if (existing.isEqualNode(node) && !node.matches("input, select, :has(input, select)")) return;
    for (const { name } of [...existing.attributes]) if (!node.hasAttribute(name) && name !== "open") existing.removeAttribute(name);
    for (const { name, value } of node.attributes) if (existing.getAttribute(name) !== value) existing.setAttribute(name, value);
    const value = node.value;
    patch(existing, node, table);
    const typing = existing.dataset.field in table.typed;
    if (existing.matches("input, select") && !typing && existing.value !== value) existing.value = value;
  });
}

function setUp(parent) {
  const root = parent.appendChild(Object.assign(document.createElement("div"), { className: "frame" }));
  const voice = parent.appendChild(Object.assign(document.createElement("div"), { className: "spoken", role: "status" }));
  const table = { root, voice, typed: {}, autoplay: false };

  table.send = (act, value = null) => {
    clearTimeout(table.saving);
    if (act !== "type") root.setAttribute("aria-busy", "true");
    table.trigger("sent", { act, value, position: table.data.position, typed: { ...table.typed }, at: performance.now() });
  };
  table.setAutoplay = (on) => {
    table.autoplay = on;
    clearTimeout(table.timer);
    Object.assign(root.querySelector(".autoplay"), { ariaPressed: String(on), textContent: on ? "Pause" : "Autoplay" });
  };
  const press = (target) => {
    const { act, value, why, rule } = target.dataset;
    if (target.matches(".autoplay")) {
      table.setAutoplay(!table.autoplay);
      if (table.autoplay) table.send("step");
    } else if (rule) {
      for (const text of root.querySelectorAll("[data-rule-text]")) text.hidden = text.dataset.ruleText !== rule || !text.hidden;
    } else if (why) {
      const line = root.querySelector(".why");
      if (line) line.textContent = why;
      line?.scrollIntoView({ block: "nearest" });
    } else {
      table.setAutoplay(false);
      table.send(act, value === undefined ? null : Number(value));
    }
  };

  root.onclick = (event) => {
    const target = event.target.closest("[data-act], [data-why], [data-rule], .autoplay");
    if (target) press(target);
  };
  root.onkeydown = (event) => {
    if (event.target.matches("g[role=button]") && ["Enter", " "].includes(event.key)) {
      event.preventDefault();
      press(event.target);
    } else if (event.target.dataset.field && event.key === "Enter" && !event.isComposing) table.send("type");
  };
  root.oninput = ({ target }) => {
    if (!target.dataset.field) return;
    table.typed[target.dataset.field] = target.value;
    clearTimeout(table.saving);
    table.saving = setTimeout(() => root.hasAttribute("aria-busy") || table.send("type"), 400);
  };
  root.onchange = ({ target }) => {
    if (!target.dataset.change) return;
    table.setAutoplay(false);
    table.send(target.dataset.change, target.value === "auto" ? null : Number(target.value));
  };
  table.arrows = (event) => {
    const act = { ArrowLeft: "back", ArrowRight: "step" }[event.key];
    const owned = event.composedPath()[0].closest?.("input, textarea, select, canvas, [role=slider], [role=tab], [role=radio], [role=dialog]");
    if (!act || owned || event.altKey || event.metaKey || event.ctrlKey || !root.offsetParent) return;
    event.preventDefault();
    table.setAutoplay(false);
    table.send(act);
  };
  document.addEventListener("keydown", table.arrows);
  return table;
}

export default function ({ data, parentElement, setTriggerValue }) {
  const table = (parentElement.table ??= setUp(parentElement));
  const { root } = table;
  const otherGame = table.data && table.data.game !== data.game;
  Object.assign(table, { data, trigger: setTriggerValue });
  if (otherGame) table.typed = {};

  const wanted = Object.assign(document.createElement("div"), { innerHTML: data.html });
  for (const [field, text] of Object.entries(table.typed)) {
    const input = wanted.querySelector(`[data-field="${field}"]`);
    if (!input || input.value === text) delete table.typed[field]; // the server has it
  }
  const hadFocus = parentElement.activeElement;
  patch(root, wanted, table);
  if (hadFocus && !hadFocus.isConnected) root.querySelector("[data-act=move], .decision [data-act]")?.focus({ preventScroll: true });
  root.removeAttribute("aria-busy");
  root.dataset.position = data.position;
  root.dataset.replies = data.replies;
  if (table.voice.textContent !== data.spoken) table.voice.textContent = data.spoken;

  clearTimeout(table.timer);
  if (data.pauses || otherGame) table.setAutoplay(false);
  if (table.autoplay) table.timer = setTimeout(() => table.send("step"), Number(root.querySelector(".speed").value));
  return () => {
    clearTimeout(table.timer);
    document.removeEventListener("keydown", table.arrows);
  };
}
