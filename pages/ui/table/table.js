// The table's behaviour, for every game. The server draws it (escaping all text); this patches the page and reports clicks.
// It needs Idiomorph. `post` sends a request to the server, whose answer is given to `show`.

const DOUBLE_TAP_MS = 400; // a second press this soon was aimed at the table as it stood before the first
const UNSEEN_MS = 200; // nobody can react to a new table faster
const RESEND_MS = 2500;
const POLL_MS = 300;
const TYPING_MS = 400;
const CHORES = ["type", "poll"]; // requests that no press waits for
const REPEATABLE = ".transport *, [data-act=cancel]"; // pressed twice on purpose

// Typed text that the server has not confirmed, by game and field. It outlasts a lost connection and a reload.
function unsentText() {
  let kept = {};
  try {
    kept = JSON.parse(sessionStorage.getItem("playbench unsent")) ?? {};
  } catch {} // storage is switched off
  const store = () => {
    try {
      sessionStorage.setItem("playbench unsent", JSON.stringify(kept));
    } catch {}
  };
  return {
    of: (game) => ({ ...kept[game] }),
    set(game, fields) {
      if (Object.keys(fields).length) kept[game] = fields;
      else delete kept[game];
      store();
    },
    confirm(game, delivered) {
      this.set(game, Object.fromEntries(Object.entries(this.of(game)).filter(([field, text]) => delivered[field] !== text)));
    },
    move(from, to) {
      this.set(to, this.of(from));
      this.set(from, {});
    },
  };
}

// Make the page match `wanted` in place, so that focus, typing and scrolling survive and pawns can glide.
function patch(root, wanted) {
  const home = root.getRootNode();
  const purpose = (element) => element?.dataset && `${element.dataset.act} ${element.dataset.value}`;
  const focused = root.contains(home.activeElement) ? home.activeElement : null;
  const was = purpose(focused);
  Idiomorph.morph(root, [...wanted.childNodes], {
    morphStyle: "innerHTML",
    restoreFocus: false,
    callbacks: {
      beforeNodeMorphed: (old, node) =>
        !old.matches?.(".autoplay, .speed") && (!old.isEqualNode(node) || !!node.matches?.("input, textarea, select, option, :has(input, textarea, select)")),
      beforeAttributeUpdated: (name, element) => !(name === "open" || (name === "hidden" && element.dataset.ruleText)),
    },
  });
  if (!focused || (home.activeElement === focused && (purpose(focused) === was || focused.closest(".transport")))) return;
  // The focus never lands on another action, which a second Enter would then take.
  const same = focused.dataset.act && [...root.querySelectorAll("[data-act]")].find((each) => purpose(each) === was);
  (same || root.querySelector(".decision"))?.focus({ preventScroll: true });
}

const isDocked = (decision) => getComputedStyle(decision).position === "sticky";

// Bring the moves into view, together with the part of the table that they concern.
function reveal(root) {
  const decision = root.querySelector(".decision");
  if (!decision) return;
  const docked = isDocked(decision);
  const concern = [...root.querySelectorAll("[data-hint]:not(.decision *), [data-concern]")].at(-1);
  root.style.setProperty("--dock", docked ? `${decision.offsetHeight}px` : "0px");
  for (const part of (docked ? [concern] : [concern, decision]).filter(Boolean)) {
    // A part of a picture has no scroll margin, so a plain box stands in for it.
    const [box, frame] = [part.getBoundingClientRect(), root.getBoundingClientRect()];
    const marker = root.appendChild(Object.assign(document.createElement("div"), { className: "marker" }));
    Object.assign(marker.style, { top: `${box.top - frame.top}px`, height: `${box.height}px` });
    marker.scrollIntoView({ block: "nearest" });
    marker.remove();
  }
}

// Docked under the table, the coach's figures would cover the cards that they are about, so they start folded.
function showCoach(root) {
  const coach = root.querySelector(".coach");
  if (!coach) return;
  const figures = coach.querySelector("[data-fold]");
  if (figures && isDocked(coach.closest(".decision"))) {
    figures.open = false;
    reveal(root);
    coach.closest(".decision").scrollTop = coach.offsetTop;
  } else coach.scrollIntoView({ block: "nearest" });
}

// Scroll the news to the first line that has not been read.
function showLatest(news, read) {
  const unread = [...(news?.children ?? [])].find((line, place) => line.textContent !== read[place]);
  if (unread) news.scrollTop = unread.offsetTop;
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 600_000); // a phone first asks whether to keep it
}

function createTable(parent, post) {
  const add = (properties) => parent.appendChild(Object.assign(document.createElement("div"), properties));
  const root = add({ className: "frame" });
  const voice = add({ className: "spoken", role: "status" });
  const trouble = add({ className: "trouble", role: "status" });
  const unsent = unsentText();
  const timers = {};
  const after = (name, ms, then) => {
    clearTimeout(timers[name]);
    timers[name] = then && setTimeout(() => (after(name), then()), ms);
  };
  let data = null; // the server's last answer
  let drawn = null; // what is on the page, which may be a preview of the next
  let pending = null; // the request that has no answer yet
  let early = null; // a press on a preview, which is sent when the request before it has its answer
  let serial = 0;
  let replies = 0; // to presses
  let pressed = -Infinity;
  let seen = -Infinity; // when the table last changed in answer to a press
  let steering = false; // the last press was on the timeline, which should not scroll away from under the hand
  let autoplay = false;

  const waiting = () => pending?.game === data.game && !CHORES.includes(pending.act);
  function deliver() {
    if (pending?.game !== data.game) return;
    post(pending);
    after("resend", RESEND_MS, () => {
      trouble.textContent = "No answer from the server yet. Nothing is lost: trying again…";
      deliver();
    });
  }
  function send(act, value = null) {
    if (CHORES.includes(act) && waiting()) return;
    after("typing");
    serial = Math.max(serial + 1, Date.now());
    pending = { act, value, serial, game: data.game, position: data.position, typed: unsent.of(data.game) };
    root.toggleAttribute("aria-busy", waiting());
    deliver();
  }
  function settle(ms) {
    root.classList.add("settling");
    after("settle", ms, () => waiting() || root.classList.remove("settling"));
  }
  function setAutoplay(on) {
    autoplay = on;
    after("autoplay");
    const button = root.querySelector(".autoplay");
    if (button) Object.assign(button, { ariaPressed: String(on), textContent: on ? "Pause" : "Autoplay" });
  }
  function act(name, value, fromTimeline) {
    if (waiting() && !(fromTimeline && steering)) {
      if (drawn.answered === pending.serial) early = { position: drawn.position, press: [name, value, fromTimeline] };
      return;
    }
    steering = fromTimeline;
    pressed = performance.now();
    if (name !== "tap") settle(DOUBLE_TAP_MS); // a tap that only selects is meant to be followed by another
    send(name, value);
  }
  function press(target) {
    const { act: name, value, why, rule } = target.dataset;
    if (target.matches(".autoplay")) {
      setAutoplay(!autoplay);
      if (autoplay) act("step", null, true);
    } else if (rule) {
      for (const text of root.querySelectorAll("[data-rule-text]")) text.hidden = text.dataset.ruleText !== rule || !text.hidden;
    } else if (why) {
      const line = root.querySelector(".why");
      line.textContent = why;
      line.scrollIntoView({ block: "nearest" });
    } else if (target.matches(REPEATABLE) || !root.matches(".settling")) {
      setAutoplay(false);
      act(name, value === undefined ? null : Number(value), !!target.closest(".transport"));
    }
  }

  root.onclick = (event) => {
    const target = event.target.closest("[data-act], [data-why], [data-rule], .autoplay");
    if (target) press(target);
  };
  root.addEventListener("toggle", ({ target }) => target.matches(".coach [open]") && target.scrollIntoView({ block: "nearest" }), true);
  root.onkeydown = (event) => {
    const { target, key } = event;
    if (!["Enter", " "].includes(key) || event.isComposing) return;
    if (target.matches("g[role=button]")) {
      event.preventDefault();
      if (!event.repeat) press(target);
    } else if (event.repeat && target.matches("button")) event.preventDefault();
    else if (target.dataset.field && key === "Enter") {
      event.preventDefault(); // a line may wrap, but is one line
      send(target.dataset.field === "review" ? "reviewed" : "type");
    }
  };
  root.oninput = ({ target }) => {
    if (!target.dataset.field) return;
    if (target.value.includes("\n")) target.value = target.value.replace(/\s*\n\s*/g, " ");
    if (!target.closest(".decision")) target.scrollIntoView({ block: "nearest" }); // a box may grow under the docked moves
    unsent.set(data.game, { ...unsent.of(data.game), [target.dataset.field]: target.value });
    if (!timers.typing) after("typing", TYPING_MS, () => send("type")); // sent while the typing goes on, so that others see it
  };
  root.onchange = ({ target }) => {
    if (!target.dataset.change) return;
    setAutoplay(false);
    act(target.dataset.change, target.value === "auto" ? null : Number(target.value), true);
  };
  const arrows = (event) => {
    const name = { ArrowLeft: "back", ArrowRight: "step" }[event.key];
    const owned = event.composedPath()[0].closest?.("input, textarea, select, canvas, [role=slider], [role=tab], [role=radio], [role=dialog]");
    if (!name || owned || event.altKey || event.metaKey || event.ctrlKey || !root.querySelector(".transport")?.offsetParent) return;
    event.preventDefault();
    setAutoplay(false);
    act(name, null, true);
  };
  document.addEventListener("keydown", arrows);

  function draw(page, otherGame) {
    if (page.token === drawn?.token && page.drawing < drawn?.drawing) return; // overtaken
    const before = drawn;
    drawn = page;
    const wanted = Object.assign(document.createElement("div"), { innerHTML: page.html });
    for (const [field, text] of Object.entries(unsent.of(data.game))) {
      for (const box of wanted.querySelectorAll(`[data-field="${field}"]`)) box.defaultValue = text;
    }
    const [coach, question, lesson] = [root.querySelector(".coach"), root.querySelector(".question"), root.querySelector(".lesson")?.id];
    const news = [...root.querySelectorAll(".news li")].map((line) => line.textContent);
    const following = root.querySelector(".decision")?.getBoundingClientRect().top > 0; // not reading further down
    patch(root, wanted);
    root.dataset.position = page.position;
    dispatchEvent(new Event("playbench-table")); // an editor beside it points at the rule in play
    if (voice.textContent !== page.spoken) voice.textContent = page.spoken;
    showLatest(root.querySelector(".news"), news);

    const moved = before?.position !== page.position || before.eyes !== page.eyes || (page.yours && !before.yours);
    const nextStep = lesson !== root.querySelector(".lesson")?.id;
    const elsewhere = steering || root.querySelector("input:focus, textarea:focus") || (page.yours === false && !following);
    if (otherGame || ((moved || nextStep) && !elsewhere)) reveal(root);
    if (!before) root.querySelector("#inviting[open]")?.scrollIntoView({ block: "nearest" });
    if (!coach) showCoach(root);
    if (!question) root.querySelector(".question")?.scrollIntoView({ block: "nearest" });
  }

  // The request still waits for its answer, and so is repeated if the server is lost before the game is saved.
  function preview(page) {
    if (page.token !== data.token || page.answered !== pending?.serial) return;
    if (page.html !== drawn.html) seen = performance.now();
    if (page.position !== pending.position) settle(UNSEEN_MS); // even a tap, once it has moved somebody
    draw(page, false);
  }

  function show(next) {
    const [before, asked] = [data, pending];
    const answered = asked && next.answered === asked.serial && before.game === asked.game;
    const otherGame = before?.game !== next.game && !answered;
    data = next;
    if (answered) {
      const selected = asked.act === "tap" && asked.position === data.position;
      if (data.file) download(...data.file);
      if (seen < pressed || data.html !== drawn.html) seen = performance.now();
      if (!CHORES.includes(asked.act) && !selected) settle(Math.max(seen + UNSEEN_MS, pressed + DOUBLE_TAP_MS) - performance.now());
      if (asked.game !== data.game) unsent.move(asked.game, data.game); // the move began a new line of play
      unsent.confirm(data.game, asked.typed);
      replies += !CHORES.includes(asked.act);
      pending = null;
    }
    if (pending?.game !== data.game) {
      after("resend");
      trouble.textContent = "";
    }
    draw(data, otherGame);
    root.toggleAttribute("aria-busy", waiting());
    if (otherGame) root.classList.remove("settling");
    if (!data.working) root.dataset.replies = replies;

    const typing = Object.keys(unsent.of(data.game)).length > 0;
    if (data.pauses || otherGame) setAutoplay(false);
    if (pending?.game === data.game) return void (otherGame && deliver());
    const held = early;
    early = null;
    if (answered && held?.position === data.position) return act(...held.press);
    if (typing && !answered) send("type");
    else if (typing) after("typing", TYPING_MS, () => send("type"));
    after("poll", POLL_MS, data.working && (() => send("poll")));
    if (autoplay && !data.working) after("autoplay", Number(root.querySelector(".speed").value), () => act("step", null, true));
  }

  function stop() {
    Object.keys(timers).forEach((name) => after(name));
    document.removeEventListener("keydown", arrows);
  }
  return { root, show, preview, stop };
}
