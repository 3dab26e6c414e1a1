// HTML that the server has escaped, in a shadow root: Streamlit would strip its SVG, and its styles must not leak.
export default function ({ data, parentElement: parent }) {
  parent.leaf ??= parent.appendChild(document.createElement("div"));
  if (parent.html === data.html) return;
  const open = [...parent.leaf.querySelectorAll("details")].map((each) => each.open);
  parent.leaf.innerHTML = parent.html = data.html;
  parent.leaf.querySelectorAll("details").forEach((each, place) => (each.open = open[place]));
}
