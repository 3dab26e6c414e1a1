// The host's table. Without guests its requests go through Streamlit, so it needs no address of ours, and by the
// shortcut (shortcut.py) where there is one. With guests it is on the live line, and Streamlit is told only when there
// is something for the Notebook.
const HEAD_START_MS = 100;

function ownTable(parent) {
  let token, refused;
  const table = createTable(parent, post);
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

  async function byShortcut(request, headers) {
    const answer = await fetch("live/own-table", { method: "POST", headers, body: JSON.stringify(request) }).catch(() => null);
    const page = await answer?.json().catch(() => null);
    if (page) table.preview(page);
    else if (answer) refused = headers["X-Table-Token"];
    await painted();
  }
  async function post(request) {
    if (refused !== token && !CHORES.includes(request.act)) {
      const headStart = new Promise((done) => setTimeout(done, HEAD_START_MS));
      await Promise.race([byShortcut(request, { "X-Table-Token": token }), headStart]);
    }
    parent.trigger("sent", { ...request });
  }
  function show(page) {
    token = page.token;
    table.show(page);
  }
  return { ...table, show };
}

export default function ({ data, parentElement: parent, setTriggerValue }) {
  parent.trigger = setTriggerValue;
  if (!data.code) {
    parent.table ??= ownTable(parent);
    parent.table.show(data);
    return parent.table.stop;
  }
  let told;
  const heard = ({ results, final }) => {
    if (final || results !== told) parent.trigger("sent", Date.now());
    told = results;
  };
  const here = new URL("live/", location).href;
  return (parent.leave ??= joinTable(parent, here, { code: data.code, token: data.token, base: data.base || here }, heard));
}
