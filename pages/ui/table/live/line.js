// Joins a table to its live table on the server, and joins it again whenever the line drops.

const SILENCE_MS = 22_000; // the server speaks at least every ten seconds
const TOAST_MS = 5000;
const RETRY_MS = [300, 1000, 2000];

// `here` is the address of the page where codes are typed. `heard` is told of each page that arrives.
function joinTable(parent, here, hello, heard) {
  let socket, timer, fading, announced;
  let [failures, lastHeard, ended, wasYours] = [0, 0, false, false];
  const table = createTable(parent, (request) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(request)));
  const toast = parent.appendChild(Object.assign(document.createElement("div"), { className: "trouble toast" }));
  const sheet = parent.appendChild(document.createElement("style")); // the game's own

  function say(text, ms) {
    toast.textContent = text;
    clearTimeout(fading);
    if (ms) fading = setTimeout(() => say(""), ms);
  }
  function hangUp() {
    clearTimeout(timer);
    if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
  }
  function lost() {
    hangUp();
    table.root.classList.add("offline");
    if (failures) say("Reconnecting… Your seat and your moves are kept.");
    timer = setTimeout(connect, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
  }
  function expectMore() {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
  }
  function connect() {
    hangUp();
    socket = new WebSocket(`${here.replace(/^http/, "ws")}socket`);
    socket.onopen = () => socket.send(JSON.stringify({ base: here, ...hello }));
    socket.onclose = lost;
    socket.onmessage = (message) => {
      lastHeard = Date.now();
      expectMore();
      const data = JSON.parse(message.data);
      if (!data) return;
      if ("styles" in data) return void (sheet.textContent = data.styles);
      if (failures) say("");
      if (data.announced && announced !== undefined && data.announced !== announced) say(data.announced, TOAST_MS);
      [failures, announced] = [0, data.announced];
      table.root.classList.remove("offline");
      table.show(data);
      if (data.yours && !wasYours && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
      wasYours = data.yours;
      if ((ended = data.final)) hangUp();
      heard(data);
    };
    expectMore();
  }
  // A phone that wakes may hold a line that died while it slept.
  const wake = () => document.hidden || ended || Date.now() - lastHeard < SILENCE_MS / 2 || connect();
  document.addEventListener("visibilitychange", wake);

  table.root.addEventListener("click", async ({ target }) => {
    if (!target.matches("[data-copy]")) return;
    const link = target.closest(".invitation").querySelector(".link");
    link.select();
    await navigator.clipboard?.writeText(link.value);
    target.textContent = navigator.clipboard ? "Copied" : "Selected: copy it now"; // there is no clipboard without HTTPS
  });
  table.root.addEventListener("keydown", ({ target, key, isComposing }) => {
    if (key === "Enter" && !isComposing && target.matches(".door input")) table.root.querySelector(".door .main").click();
  });

  connect();
  return () => {
    hangUp();
    table.stop();
    document.removeEventListener("visibilitychange", wake);
  };
}
