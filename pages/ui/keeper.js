// Keeps a bench in the browser's storage. Nothing is written until what was there has been handed back.
export default function ({ data, setTriggerValue }) {
  const slots = (window.playbenchSlots ??= {});
  const slot = (slots[`${data.visit} ${data.slot}`] ??= { open: false, serial: -1, written: null });
  const name = `playbench ${location.pathname.replace(/[^/]*$/, "")} ${data.slot}`;
  try {
    const storage = data.perTab ? sessionStorage : localStorage;
    if (!slot.open) {
      const saved = storage.getItem(name);
      if (saved && saved !== data.payload && !data.restored) {
        if (data.asks) setTriggerValue("saved", saved);
        return;
      }
      if (saved && data.unreadable) storage.setItem(`${name} unreadable`, saved);
      slot.open = true;
    }
    if (data.serial > slot.serial && data.payload !== slot.written) storage.setItem(name, (slot.written = data.payload));
    slot.serial = Math.max(slot.serial, data.serial);
  } catch {
    // Storage is switched off or full. The game goes on without it.
  }
}
