// Draws figures with Plotly.react, which updates a chart in place: no flash, no jump. It needs plotly_loader.js.
const child = (parent, name, className = "") => parent.appendChild(Object.assign(document.createElement(name), { className }));

const painted = () => new Promise((done) => (document.hidden ? done() : requestAnimationFrame(() => setTimeout(done))));

// A line that is drawn over a bar takes the pointer, so a point that stands for nothing passes it on to its bar.
function pickIn(points, plot) {
  const under = ({ x }) => plot.data.filter((trace) => trace.type === "bar").reverse().map((bars) => bars.customdata?.[bars.x.indexOf(x)]);
  const lines = points.filter((point) => point.data.type !== "bar");
  return [...points.map((point) => point.customdata), ...lines.flatMap(under)].find(Number.isInteger);
}

function inView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

function themed(figure, style) {
  const read = (name) => style.getPropertyValue(`--st-${name}`).trim();
  const [ink, line, paper] = ["text-color", "border-color", "background-color"].map(read);
  const axis = { gridcolor: line, linecolor: line, zerolinecolor: ink, zerolinewidth: 0.5 };
  const { data, layout } = JSON.parse(JSON.stringify(figure).replaceAll('"@ink"', JSON.stringify(ink)));
  Object.assign(layout.xaxis, axis);
  Object.assign(layout.yaxis, axis);
  if (data[0]?.orientation === "h") layout.hovermode = "y"; // a short bar is hard to hit, so its whole row counts
  layout.font = { family: read("font"), color: ink, size: 13 };
  layout.hoverlabel = { bgcolor: paper, bordercolor: line, font: { color: ink } };
  return { data, layout };
}

function frameFor(root, index) {
  const existing = root.querySelectorAll(":scope > figure")[index];
  if (existing) return existing;
  const frame = child(root, "figure");
  for (const [name, className] of [["figcaption"], ["div", "pb-plot"], ["div", "pb-other"], ["small"]]) child(frame, name, className);
  return frame;
}

async function draw(root, { data, setTriggerValue }) {
  const turn = ++root.turn;
  root.tiles.hidden = !data.tiles;
  const unfolded = [...root.tiles.querySelectorAll("[open]")].map((tile) => tile.dataset.name);
  root.tiles.innerHTML = data.tiles; // escaped by the server, like `other` below
  root.classList.toggle("provisional", Boolean(root.tiles.querySelector(".first-look")));
  for (const tile of root.tiles.querySelectorAll("details")) tile.open = unfolded.includes(tile.dataset.name);
  const frames = data.figures.map((figure, index) => {
    const frame = frameFor(root, index);
    const [caption, plot, other, note] = frame.children;
    [caption.textContent, note.textContent, other.innerHTML] = [figure.title, figure.note, figure.other];
    plot.hidden = !figure.plot;
    plot.style.height = `${figure.plot?.layout.height ?? 0}px`;
    plot.setAttribute("role", "img");
    plot.setAttribute("aria-label", figure.summary);
    return plot;
  });
  for (const frame of [...root.querySelectorAll(":scope > figure")].slice(frames.length)) {
    window.Plotly?.purge(frame.children[1]);
    frame.remove();
  }
  if (data.figures.some((figure) => figure.plot)) await loadPlotly(data.source);
  // Charts in view come first, and are shown before the others are begun.
  const seen = frames.filter(inView);
  for (const [place, plot] of [...seen, ...frames.filter((plot) => !seen.includes(plot))].entries()) {
    if (place === seen.length) {
      root.dataset.shown = turn;
      await painted();
    }
    const index = frames.indexOf(plot);
    if (turn !== root.turn) return;
    if (!data.figures[index].plot || !plot.clientWidth) continue;
    if (!window.Plotly) {
      plot.parentElement.lastChild.textContent = "This chart could not be loaded. Check your connection, and refresh.";
      plot.style.height = 0;
      continue;
    }
    const figure = themed(data.figures[index].plot, getComputedStyle(root));
    figure.layout.width = plot.clientWidth;
    const drawn = JSON.stringify(figure);
    if (drawn !== plot.drawn) await window.Plotly.react(plot, figure.data, figure.layout, { displayModeBar: false });
    plot.drawn = drawn;
    for (const name of ["click", "hover", "unhover"]) plot.removeAllListeners(`plotly_${name}`);
    plot.on("plotly_hover", ({ points }) => plot.classList.toggle("pb-pointing", pickIn(points, plot) !== undefined));
    plot.on("plotly_unhover", () => plot.classList.remove("pb-pointing"));
    plot.on("plotly_click", ({ points }) => {
      const picked = pickIn(points, plot);
      if (picked === undefined || performance.now() - root.pickedAt < 700) return; // a tap is reported twice
      root.pickedAt = performance.now();
      setTriggerValue("picked", picked);
    });
  }
  root.dataset.drawn = root.dataset.shown = turn;
}

export default function (component) {
  let root = component.parentElement.querySelector(".pb-plots");
  if (!root) {
    root = Object.assign(child(component.parentElement, "div", "pb-plots"), { turn: 0 });
    root.tiles = child(root, "div", "pb-tiles");
    root.observer = new ResizeObserver(() => {
      if (root.clientWidth !== root.drawnWidth) draw(root, root.component);
      root.drawnWidth = root.clientWidth;
    });
    root.observer.observe(root);
  }
  Object.assign(root, { component, drawnWidth: root.clientWidth });
  draw(root, component);
  return () => {
    root.observer.disconnect();
    root.querySelectorAll(".pb-plot").forEach((plot) => window.Plotly?.purge(plot));
  };
}
