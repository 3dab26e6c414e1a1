// A picture whose squares can be tapped. It reports the latest taps, numbered, so that none is lost or counted twice.
export default function ({ data, parentElement, setTriggerValue }) {
  const frame = parentElement.querySelector(".board") ?? parentElement.appendChild(document.createElement("div"));
  frame.className = "board";
  frame.taps ??= [];
  if (frame.drawn !== data.picture) {
    const focused = parentElement.activeElement?.dataset.square;
    frame.innerHTML = frame.drawn = data.picture;
    frame.querySelector(`[data-square="${focused}"]`)?.focus({ preventScroll: true });
  }
  frame.onclick = ({ target }) => {
    const square = target.closest("[data-square]")?.dataset.square;
    if (!square) return;
    frame.taps = [...frame.taps.slice(-3), [Date.now(), Number(square)]];
    setTriggerValue("tapped", frame.taps);
  };
  frame.onkeydown = (event) => {
    if (!["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    frame.onclick(event);
  };
}
