// A Python in a worker, as the page sees it. Nothing is fetched until it is asked for something.
const LITE = new URL("../../lite/", import.meta.url).href;
const STAGES = {
  download: "Python is downloading. Your browser keeps it, so the next visit is quicker.",
  start: "Python is starting…",
  more: "This needs another of Python's packages, which is downloading…",
};

export class Python {
  #setting;
  #worker;
  #queue = Promise.resolve();
  #listeners = new Set();
  #stage = "";
  onready = () => {};

  /** Its `role` is "marking" or "drawing". */
  constructor(role, { runtime, files, megabytes }) {
    this.#setting = { runtime, files, lite: LITE, folder: `${LITE}python/${role}/` };
    this.size = `about ${megabytes[role]} MB`;
  }

  /** Says whether this browser has it from an earlier visit. */
  async isKept() {
    try {
      const { folder } = this.#setting;
      return (await caches.has(folder)) && (await (await caches.open(folder)).keys()).length > 0;
    } catch {
      return false;
    }
  }

  /** Resolves to Python's reply, and tells `say` what the wait is for. With no request, Python only starts. */
  ask(request, { say = () => {}, seconds } = {}) {
    this.#listeners.add(say);
    if (this.#stage) say(this.#stage);
    const reply = this.#queue.then(() => this.#send(request, seconds));
    this.#queue = reply.catch(() => {});
    return reply.finally(() => this.#listeners.delete(say));
  }

  #send(request, seconds) {
    let timer;
    return new Promise((resolve, reject) => {
      const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
      const fail = (message) => {
        worker.terminate();
        this.#worker = null;
        reject(new Error(message));
      };
      const broken = (cause) => fail(`Python did not work (${cause}). Check your connection, and try again.`);
      const endless = () => fail(`That was still running after ${seconds} seconds, so it was stopped. Look for a loop that cannot end, or a huge number.`);
      worker.onerror = () => broken("its script did not load");
      worker.onmessage = ({ data: { stage, reply, error } }) => {
        if (reply) resolve(reply), this.onready();
        else if (!stage) broken(error);
        else if (stage !== "run") this.#report(STAGES[stage]);
        else if (seconds) timer = setTimeout(endless, 1000 * seconds);
      };
      worker.postMessage({ setting: this.#setting, request });
    }).finally(() => {
      clearTimeout(timer);
      this.#stage = "";
    });
  }

  #report(stage) {
    this.#stage = stage;
    this.#listeners.forEach((say) => say(stage));
  }
}
