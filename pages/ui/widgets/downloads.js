// Saves each parcel of files once, however often the server offers it, and says that it has.
const saved = (window.playbenchParcels ??= new Set());

function save({ name, type, data }) {
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt())], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 600_000); // a phone first asks whether to keep it
}

export default function ({ data, setTriggerValue }) {
  for (const [name, files] of Object.entries(data.parcels)) {
    if (!saved.has(name)) files.forEach(save);
    saved.add(name);
  }
  setTriggerValue("received", Object.keys(data.parcels));
}
