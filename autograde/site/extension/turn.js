// One tab at a time works on a file. It holds a Web Lock, and hands that over when another asks.
import { askToWorkHere } from "./notices.js";

const CLOSING = 1000; // the time that a reloaded page may take to let go, in milliseconds
const PATIENCE = 5000; // after which the other tab is taken to be frozen

export class Turn {
  #root;
  #path;
  #hooks;
  #channel;
  #release = null;
  #me = null;

  constructor(root, path, hooks) {
    this.#root = root;
    this.#path = path;
    this.#hooks = hooks;
    this.#channel = new BroadcastChannel(`turns ${root}`);
    this.#channel.onmessage = ({ data }) => data === this.#path && this.#leave();
  }

  /** It asks the browser, because a tab that was frozen has not yet heard that it lost its turn. */
  async isMine() {
    return !navigator.locks || (!!this.#me && (await this.#holder()) === this.#me);
  }

  /** A host without https has no locks. The drive still keeps whatever a tab would overwrite. */
  async take() {
    if (!navigator.locks || (await this.#lock({ signal: AbortSignal.timeout(CLOSING) }))) return;
    if (await this.#lock({ ifAvailable: true })) return; // a slow computer can miss that time
    await askToWorkHere(() => this.#takeOver());
  }

  async follow(renamed) {
    this.#release?.();
    this.#release = null;
    this.#path = renamed;
    if (navigator.locks) await this.#takeOver();
  }

  async #takeOver() {
    this.#channel.postMessage(this.#path);
    if (await this.#lock({ signal: AbortSignal.timeout(PATIENCE) })) return;
    await this.#lock({ steal: true });
  }

  async #holder() {
    const { held } = await navigator.locks.query();
    return held.find(({ name }) => name === this.#root + this.#path)?.clientId;
  }

  /** Says whether the lock was given. */
  #lock(options) {
    return new Promise((settle) => {
      let release;
      const hold = async (lock) => {
        if (lock) this.#me ??= await this.#holder();
        settle(!!lock);
        return lock && new Promise((resolve) => (this.#release = release = resolve));
      };
      navigator.locks.request(this.#root + this.#path, options, hold).catch(() => {
        if (!release) settle(false);
        else if (release === this.#release) this.#leave();
      });
    });
  }

  #leave() {
    const release = this.#release;
    if (!release) return;
    this.#release = null;
    const left = Promise.allSettled([this.#hooks.beforeLeaving()]).then(release);
    askToWorkHere(async () => {
      await left;
      await this.#takeOver();
      await this.#hooks.afterReturning();
    });
  }
}
