// Shows the charts that the server drew (escaping all text), gives their points a tip, and reports clicks.
const DOUBLE_TAP_MS = 700;
const child = (parent, className) => parent.appendChild(Object.assign(document.createElement("div"), { className }));

// The browser's own tips are slow, and a finger never gets one, so ours takes their text.
function tipOf(target) {
  const point = target.closest("[data-tip], .cells > [title], svg :has(> title)");
  if (point && !point.dataset.tip) {
    point.dataset.tip = point.getAttribute("title") ?? point.querySelector("title").textContent;
    point.removeAttribute("title");
    point.querySelector("title")?.remove();
  }
  return point?.dataset.tip ?? "";
}

function showTip(root, { target, clientX, clientY }, pick) {
  const { tip } = root;
  tip.textContent = tipOf(target);
  if (!tip.textContent) return;
  if (pick) Object.assign(tip.appendChild(document.createElement("button")), { textContent: root.leadsTo }).dataset.pick = pick;
  const frame = root.getBoundingClientRect();
  const left = Math.min(clientX - frame.left - tip.offsetWidth / 2, frame.width - tip.offsetWidth);
  tip.style.translate = `${Math.max(0, left)}px ${clientY - frame.top - tip.offsetHeight - 14}px`;
}

// A finger cannot hover, so its tap shows the tip. A pick that would leave the page waits for the tip's button.
function create(parent) {
  const root = Object.assign(child(parent, "pb-plots"), { drawn: 0, pickedAt: -Infinity });
  let byTouch = false;
  root.onpointermove = root.onpointerdown = (event) => {
    byTouch = event.pointerType === "touch";
    if (!byTouch) showTip(root, event);
  };
  root.onpointerleave = () => {
    if (!byTouch) root.tip.textContent = "";
  };
  root.onclick = (event) => {
    const pick = event.target.closest("[data-pick]")?.dataset.pick;
    if (byTouch && !root.tip.contains(event.target)) {
      showTip(root, event, root.leadsTo && pick);
      if (root.leadsTo) return;
    }
    if (!pick || performance.now() - root.pickedAt < DOUBLE_TAP_MS) return;
    root.pickedAt = performance.now();
    root.trigger("picked", Number(pick));
  };
  return root;
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".pb-plots") ?? create(parentElement);
  Object.assign(root, { trigger: setTriggerValue, leadsTo: data.leads_to });
  if (root.html === data.html) return;
  const unfolded = [...root.querySelectorAll("details[open]")].map((tile) => tile.dataset.name);
  root.innerHTML = root.html = data.html;
  root.tip = child(root, "pb-tip");
  root.classList.toggle("provisional", Boolean(root.querySelector(".first-look")));
  for (const tile of root.querySelectorAll("details")) tile.open = unfolded.includes(tile.dataset.name);
  root.dataset.drawn = ++root.drawn;
}
