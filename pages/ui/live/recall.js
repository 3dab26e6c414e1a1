// Remembers, in this browser, the live table that it hosts. A reload or a new session then finds it again.
export default function ({ data, setTriggerValue }) {
  const name = `playbench host ${new URL(".", location).pathname} ${data.game}`;
  try {
    if (data.hosting) return localStorage.setItem(name, JSON.stringify(data.hosting));
    const kept = JSON.parse(localStorage.getItem(name));
    if (kept?.code === data.forget) localStorage.removeItem(name);
    else if (kept) setTriggerValue("found", kept);
  } catch {} // storage is switched off: the table is the host's for as long as the session lasts
}
