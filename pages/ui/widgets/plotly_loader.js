// Fetches Plotly once for the page.
const loadPlotly = (source) =>
  (window.playbenchPlotly ??= new Promise((done) => {
    const script = Object.assign(document.createElement("script"), { src: source, onload: done });
    script.onerror = () => done((window.playbenchPlotly = null)); // the next draw tries again
    document.head.append(script);
  }));
