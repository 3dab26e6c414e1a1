// Joins a device's own table to its Streamlit session.
export default function ({ data, parentElement, setTriggerValue }) {
  parentElement.trigger = setTriggerValue;
  const table = (parentElement.table ??= createTable(parentElement, (request) => parentElement.trigger("sent", { ...request })));
  table.show(data);
  return table.stop;
}
