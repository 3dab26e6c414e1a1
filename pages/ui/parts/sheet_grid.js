// A sheet with a menu above each column and a tick beside each row. It reports every choice so far, so none is lost.
export default function ({ data, parentElement, setTriggerValue }) {
  const frame = parentElement.querySelector(".sheet") ?? parentElement.appendChild(document.createElement("div"));
  frame.className = "sheet";
  frame.chosen ??= { columns: {}, rows: {} };
  if (frame.drawn !== data.grid) {
    const focused = parentElement.activeElement?.name;
    frame.innerHTML = frame.drawn = data.grid;
    for (const control of frame.querySelectorAll("select, input")) {
      const menu = control.matches("select");
      const chosen = (menu ? frame.chosen.columns : frame.chosen.rows)[control.dataset.key];
      if (typeof chosen === (menu ? "string" : "boolean")) control[menu ? "value" : "checked"] = chosen;
      if (control.name === focused) control.focus({ preventScroll: true });
    }
    const [column, row] = [frame.querySelector("th.asked"), frame.querySelector("tr.asked")];
    if (column) frame.scrollLeft = column.offsetLeft + column.offsetWidth / 2 - frame.clientWidth / 2;
    if (row) frame.scrollTop = row.offsetTop - frame.clientHeight / 2;
  }
  frame.onchange = ({ target }) => {
    if (target.matches("select")) frame.chosen.columns[target.dataset.key] = target.value;
    else frame.chosen.rows[target.dataset.key] = target.checked;
    setTriggerValue("chosen", frame.chosen);
  };
}
