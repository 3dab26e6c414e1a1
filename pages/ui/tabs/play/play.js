// The host's table. Without guests its requests go through Streamlit, so it needs no address of ours. With guests it
// is on the live line, and Streamlit is told only when there is something for the Notebook.
export default function ({ data, parentElement: parent, setTriggerValue }) {
  parent.trigger = setTriggerValue;
  if (!data.code) {
    parent.table ??= createTable(parent, (request) => parent.trigger("sent", { ...request }));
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
