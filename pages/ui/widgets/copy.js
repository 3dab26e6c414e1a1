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
  const sends = Boolean(data.message && navigator.share);
  const textContent = sends ? "Send it" : "Copy link";
  if (button.link !== data.link) Object.assign(button, { link: data.link, textContent, ariaLive: "polite" });
  button.onclick = async () => {
    const failure = sends && (await navigator.share({ text: data.message, url: button.link }).catch((error) => error));
    if (sends && (!failure || failure.name === "AbortError")) return; // sent, or they thought better of it
    button.textContent = (await copy(button.link, parentElement)) ? "✓ Copied" : "Copy it from below";
    button.focus();
  };
}
