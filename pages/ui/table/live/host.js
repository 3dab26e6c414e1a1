// The host's place at a live table, inside Play. Streamlit is told only when there is something for the notebook.
export default function ({ data, parentElement, setTriggerValue }) {
  parentElement.trigger = setTriggerValue;
  let told = 0;
  const heard = ({ results, final }) => {
    if (final || results !== told) parentElement.trigger("changed", Date.now());
    told = results;
  };
  return (parentElement.leave ??= joinTable(parentElement, new URL("live/", location).href, data, heard));
}
