// A guest's page: ask for a code, or join the table that the address names.

// Made here, kept here, and never part of an address. Whoever has it has the seat.
function tokenFor(code) {
  const fresh = [...crypto.getRandomValues(new Uint8Array(20))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const name = `playbench seat ${code}`;
  try {
    if (!localStorage.getItem(name)) localStorage.setItem(name, fresh);
    return localStorage.getItem(name);
  } catch {
    return fresh; // storage is switched off, so after a reload the host must hand the seat back
  }
}

// From a code as people type it, or from a link with whatever a message had round it.
const codeIn = (text) => (text.match(/.*live\/([^\s/?#]*)/s)?.[1] ?? text).replace(/%20|[^a-z0-9]/gi, "").toUpperCase();
const code = codeIn(location.pathname);
const presenting = new URLSearchParams(location.search).has("present");
document.documentElement.classList.toggle("presenting", presenting);
if (code) {
  joinTable(document.querySelector("main"), new URL(".", location).href, { code, token: tokenFor(code), presenting }, (data) => {
    document.title = `${data.yours ? "● Your turn · " : ""}${data.title ?? "Live table"} · Playbench`;
  });
} else {
  const form = Object.assign(document.querySelector("form"), { hidden: false });
  form.code.focus();
  form.onsubmit = (event) => {
    event.preventDefault();
    location.assign(`./${codeIn(form.code.value)}`);
  };
}
