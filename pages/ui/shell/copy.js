// A button that copies a link. A page on plain HTTP has no clipboard API, and a frame may be refused it.
async function copy(text, parent) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const box = parent.appendChild(Object.assign(document.createElement("textarea"), { value: text, readOnly: true }));
    box.select();
    const copied = document.execCommand("copy");
    box.remove();
    return copied;
  }
}

export default function ({ data, parentElement }) {
  const button = parentElement.querySelector("button") ?? parentElement.appendChild(document.createElement("button"));
  if (button.link !== data.link) Object.assign(button, { link: data.link, textContent: "Copy link", ariaLive: "polite" });
  button.onclick = async () => {
    button.textContent = (await copy(button.link, parentElement)) ? "✓ Copied" : "Copy it from below";
    button.focus();
  };
}
