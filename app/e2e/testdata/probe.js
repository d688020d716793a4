// The benchmark's clocks, which run in the page. Every time is in milliseconds.

// The X server stamps each key by a clock of its own. No key can arrive before it was pressed, which bounds how far ahead that is.
let ahead = 0;
addEventListener("keydown", ({ timeStamp }) => (ahead = Math.max(ahead, timeStamp - performance.now())), true);

window.probe = {
  /** Resolves once the first frame in which the condition holds has been painted. */
  painted: (holds = () => true) =>
    new Promise((resolve) => {
      requestAnimationFrame(function look() {
        if (holds()) setTimeout(() => resolve(performance.now()));
        else requestAnimationFrame(look);
      });
    }),

  /** Clicks a conversation in the sidebar, and times it until its last answer is in view. */
  async open(title) {
    const link = document.querySelector(`nav button[title="${title}"]`);
    const start = performance.now();
    link.click();
    const end = await probe.painted(() => {
      const log = document.querySelector("[role=log]");
      const last = [...(log?.querySelectorAll("[data-kind=text]") ?? [])].at(-1);
      return (
        last?.textContent.includes(`The end of ${title}.`) &&
        getComputedStyle(last).visibility === "visible" &&
        last.getBoundingClientRect().top < log.getBoundingClientRect().bottom
      );
    });
    return end - start;
  },

  /** Records the gaps between frames and the wait of each key for its paint, until the text is at the transcript's end. */
  async stream(lastWords) {
    const frames = [];
    const keys = [];
    const onKey = ({ timeStamp }) => probe.painted().then((now) => keys.push(now - timeStamp));
    const log = document.querySelector("[role=log]");
    const answer = () => [...log.querySelectorAll("[data-kind=text] > div > div")].at(-1);
    addEventListener("keydown", onKey, true);
    let before;
    await probe.painted(() => {
      const now = performance.now();
      if (before) frames.push(now - before);
      before = now;
      return answer()?.lastElementChild?.textContent.includes(lastWords);
    });
    removeEventListener("keydown", onKey, true);
    return { frames, keys: keys.map((wait) => wait + ahead) };
  },

  /** Times the next key until the Stop button has gone. */
  async stop() {
    const { timeStamp } = await new Promise((resolve) => addEventListener("keydown", resolve, { capture: true, once: true }));
    return (await probe.painted(() => !document.querySelector("button[aria-label=Stop]"))) - timeStamp + ahead;
  },
};
