// Says whether the live tables' socket gets through to the server.
const PATIENCE_MS = 15_000;

export default function ({ parentElement, setTriggerValue }) {
  const socket = (parentElement.socket ??= new WebSocket(new URL("live/socket", location).href.replace(/^http/, "ws")));
  const answer = (word) => {
    socket.onclose = null;
    socket.close();
    setTriggerValue("answer", word);
  };
  Object.assign(socket, { onopen: () => answer("open"), onclose: () => answer("refused") });
  setTimeout(() => socket.close(), PATIENCE_MS);
}
