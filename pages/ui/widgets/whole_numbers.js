// Streamlit's field for a whole number keeps the 3 of a typed 3.5, and says nothing. Here such a field keeps what was
// typed and asks for a whole number. Until it has one it sends nothing, and its form cannot be sent.
if (!window.playbenchWholeNumbers) {
  window.playbenchWholeNumbers = true;
  const isForWholes = (field) => field.matches?.(".stNumberInput input") && Number.isInteger(Number(field.step));
  const isWrong = (field) => isForWholes(field) && (field.validity.badInput || !/^(-?\d+(\.0{0,2})?)?$/.test(field.value));
  const remark = (field) => field.closest(".stNumberInput")?.querySelector(".not-whole");

  const hold = (event, fields) => {
    const wrong = fields.filter(isWrong);
    for (const field of wrong.filter((each) => !remark(each))) {
      const said = Object.assign(document.createElement("small"), { className: "not-whole", role: "alert" });
      said.style.cssText = "display: block; color: #e0564a; font-weight: 600; line-height: 1.2";
      field.closest(".stNumberInput").appendChild(said).textContent = "Needs a whole number";
    }
    if (!wrong.length) return;
    event.stopPropagation();
    event.preventDefault();
  };
  const inItsForm = (element) => [...(element.closest(".stForm")?.querySelectorAll("input") ?? [element])];
  const listen = (name, handler) => addEventListener(name, handler, { capture: true });

  listen("focusout", (event) => hold(event, [event.target]));
  listen("keydown", (event) => event.key === "Enter" && event.target.matches("input") && hold(event, inItsForm(event.target)));
  listen("click", (event) => event.target.closest(".stFormSubmitButton") && hold(event, inItsForm(event.target)));
  for (const name of ["input", "click", "keyup"]) {
    listen(name, () => setTimeout(() => {
      for (const said of document.querySelectorAll(".not-whole")) if (!isWrong(said.parentElement.querySelector("input"))) said.remove();
    }));
  }
  // The browser would drop the comma of 3,5 and leave 35. In a field for large numbers, it parts the thousands.
  listen("beforeinput", (event) => {
    if (event.data !== "," || !isForWholes(event.target) || Number(event.target.max) >= 10000) return;
    event.preventDefault();
    document.execCommand("insertText", false, ".");
  });
}
