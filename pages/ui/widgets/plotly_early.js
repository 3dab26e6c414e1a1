export default function ({ data }) {
  loadPlotly(data.source);
}
