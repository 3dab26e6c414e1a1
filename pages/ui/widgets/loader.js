// Runs a component's script, which is fetched once. Streamlit sends this with every change, so it is short.
const loaded = (window.playbenchSources ??= {});

async function load([script, sheet], tries = 0) {
  const address = (path) => new URL(tries ? `${path}?${tries}` : path, location).href; // a failed import is remembered
  try {
    const [module, css] = await Promise.all([import(address(script)), sheet && fetch(address(sheet))]);
    if (!css || css.ok) return { run: module.default, css: await css?.text() };
  } catch {}
  await new Promise((again) => setTimeout(again, 1000));
  return load([script, sheet], tries + 1);
}

export default function (component) {
  const { data: [data], parentElement: parent } = component;
  parent.latest = component;
  (loaded[data.sources] ??= load(data.sources)).then(({ run, css }) => {
    if (parent.latest !== component) return;
    if (css) (parent.sheet ??= parent.appendChild(document.createElement("style"))).textContent ||= css;
    parent.tidy = run({ ...component, data });
  });
  return () => {
    parent.latest = null;
    parent.tidy?.();
  };
}
