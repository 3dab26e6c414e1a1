// The browser's half of writing.py. It tells the server of the stored text until the server has it, and obeys orders.
const PAUSE_MS = 300; // in the typing
const RESEND_MS = 2500;
const obeyed = (window.playbenchOrders ??= new Set([""]));

function obey({ game, order, typed, replaced }) {
  if (obeyed.has(order)) return;
  obeyed.add(order);
  const text = storedPage(game)?.text;
  const unfinished = text !== undefined && text !== replaced && text !== typed;
  storePage(game, { text: typed, ...(unfinished && { aside: text }) });
}

export default function ({ data, setTriggerValue }) {
  let timer;
  function tell() {
    const text = storedPage(data.game)?.text;
    if (text === undefined || text === data.typed || document.hidden) return;
    setTriggerValue("typed", { text, order: data.order });
    timer = setTimeout(tell, RESEND_MS);
  }
  function tellSoon() {
    clearTimeout(timer);
    timer = setTimeout(tell, PAUSE_MS);
  }
  obey(data);
  tellSoon();
  const stop = whenPagesChange(tellSoon);
  return () => (stop(), clearTimeout(timer));
}
