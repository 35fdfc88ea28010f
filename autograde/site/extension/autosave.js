// Saves the open file a second after it changes. Jupyter's own autosave waits ten times as long as
// the last save took, lets two saves overlap, and reports trouble in a dialog that takes the keys.
import { EARLIER } from "./drive.js";
import { dismiss, notify } from "./notices.js";
import { download } from "./transfer.js";

const DELAY = 1000;

export class Autosave {
  #context;
  #drive;
  #turn;
  #isOn = true;
  #isChanged = false;
  #timer = null;
  #saving = Promise.resolve();

  constructor(context, drive, turn) {
    this.#context = context;
    this.#drive = drive;
    this.#turn = turn;
    context.ready.then(() => {
      context.model.contentChanged.connect(() => this.#soon());
      // Ctrl+S may write what the notebook was a moment before the last autosave.
      context.saveState.connect((_, state) => state === "completed" && this.#soon());
      document.addEventListener("visibilitychange", () => document.hidden && this.now());
      addEventListener("focus", () => this.#catchUp());
    });
  }

  /** Resolves once every change so far is stored, or the student has been told that it is not. */
  now() {
    clearTimeout(this.#timer);
    this.#timer = null;
    if (this.#isOn && this.#isChanged) {
      this.#isChanged = false;
      this.#saving = this.#saving.then(() => this.#save());
    }
    return this.#saving;
  }

  pause() {
    const saved = this.now();
    this.#isOn = false;
    return saved;
  }

  /** Runs `replace`, which writes the stored file, and then shows the result. */
  async around(replace) {
    await this.pause();
    try {
      await replace();
      await this.#showStored();
    } finally {
      await this.resume();
    }
  }

  async resume() {
    if (await this.#drive.hasChangedElsewhere(this.#context.path)) await this.#showStored();
    this.#isOn = true;
    this.now();
  }

  async #catchUp() {
    await this.#saving;
    const isStale = await this.#drive.hasChangedElsewhere(this.#context.path);
    if (isStale && this.#isOn && !this.#isChanged) await this.#showStored();
  }

  async #showStored() {
    await this.#context.revert();
    this.#isChanged = this.#context.model.dirty = false;
  }

  #soon() {
    this.#isChanged = true;
    this.#timer ??= setTimeout(() => this.now(), DELAY);
  }

  #version() {
    const { model, contentsModel } = this.#context;
    return contentsModel.format === "json"
      ? { type: "notebook", format: "json", content: model.toJSON() }
      : { type: "file", format: "text", content: model.toString() };
  }

  async #save() {
    try {
      if (await this.#turn.isMine()) await this.#drive.save(this.#context.path, this.#version());
      else await this.#keepBeside();
      this.#context.model.dirty = this.#isChanged;
      dismiss("unsaved");
    } catch (error) {
      this.#isChanged = true;
      notify(
        "unsaved",
        `Your work is not being saved (${error.message || error.name}). Download it now.`,
        { Download: () => download(this.#context) },
      );
    }
  }

  async #keepBeside() {
    await this.#drive.keepEarlier(this.#context.path, this.#version());
    notify("late", `This tab's last changes are under File ▸ Open, in "${EARLIER}".`);
  }
}
