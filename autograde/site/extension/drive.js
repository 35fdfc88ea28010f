// The browser's store of files. It differs from JupyterLite's in two ways: a file is read byte for
// byte, and a notebook is never replaced unseen, because it first goes into `earlier copies`.
import { notify } from "./notices.js";

export const EARLIER = "earlier copies";

// JupyterLite decodes each path as if it were an address, and fails on a name such as 5%.csv.
const escaped = (path) => path.replace(/%(?![\da-f]{2})/gi, "%25");
const isNotebook = (path) => path.endsWith(".ipynb");

function toBase64(blob) {
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([blob]));
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
  });
}

export const carefulDrive = (BrowserStorageDrive, root) => class extends BrowserStorageDrive {
  #seen = new Map(); // by path: the time of the stored version that this tab last showed or wrote
  #writing = Promise.resolve();

  fetchPublished(path) {
    return fetch(`${root}files/${path.split("/").map(encodeURIComponent).join("/")}`);
  }

  /** Jupyter names a format when it opens a file for the student, and Python names none. */
  async get(path, options) {
    const { content, format } = options ?? {};
    const about = await super.get(escaped(path));
    if (!content) return about;
    if (about.type === "directory") return super.get(escaped(path), options);
    const stored = await this.#stored(about.path);
    if (format) this.#seen.set(about.path, stored?.last_modified);
    if (stored && stored.format === (format ?? (isNotebook(path) ? "json" : "base64"))) return stored;

    const blob = await (stored ? this.#blobOf(stored) : this.#publishedBlob(about.path));
    if (format === "text") return { ...about, format, content: await blob.text() };
    if (format === "json") return { ...about, format, content: JSON.parse(await blob.text()) };
    const bytes = { type: "file", format: "base64", content: await toBase64(blob) };
    return { ...about, ...bytes, ...(format ? {} : { mimetype: "application/octet-stream" }) };
  }

  save(path, options = {}) {
    if (options.type === "directory" || !(isNotebook(path) || this.#seen.has(path))) {
      return super.save(escaped(path), options);
    }
    return this.#oneAtATime(async () => {
      if ((await this.hasChangedElsewhere(path)) && (await this.keepEarlier(path))) {
        notify(
          "replaced",
          `Another version of ${path.split("/").pop()} was saved in this browser. ` +
            `It is now in the folder "${EARLIER}".`,
        );
      }
      const saved = await super.save(escaped(path), options);
      this.#seen.set(path, saved.last_modified);
      return saved;
    });
  }

  async rename(from, to) {
    if (isNotebook(to) && to !== from) await this.keepEarlier(to);
    const renamed = await super.rename(escaped(from), to);
    if (this.#seen.delete(from)) this.#seen.set(to, renamed.last_modified);
    return renamed;
  }

  async delete(path) {
    const paths = (await (await this.storage).keys()).filter(
      (each) => isNotebook(each) && `${each}/`.startsWith(`${path}/`),
    );
    for (const each of paths) if (!each.startsWith(`${EARLIER}/`)) await this.keepEarlier(each);
    return super.delete(escaped(path));
  }

  async restoreCheckpoint(path, checkpoint) {
    await this.keepEarlier(path);
    return super.restoreCheckpoint(path, checkpoint);
  }

  async hasChangedElsewhere(path) {
    return (await this.#stored(path))?.last_modified !== this.#seen.get(path);
  }

  /** Keeps `version`, or else the stored file. Says whether there was anything to keep. */
  async keepEarlier(path, version) {
    const { type, format, content } = version ?? (await this.#stored(path)) ?? {};
    if (!content) return false;
    const now = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString();
    const time = now.slice(0, -1).replace("T", " ").replaceAll(":", "-");
    await super.save(EARLIER, { type: "directory" });
    await super.save(escaped(`${EARLIER}/${time} ${path.split("/").pop()}`), { type, format, content });
    return true;
  }

  #oneAtATime(write) {
    return (this.#writing = this.#writing.then(write, write));
  }

  async #stored(path) {
    return (await this.storage).getItem(path);
  }

  #blobOf({ format, content }) {
    if (format === "base64") return new Blob([Uint8Array.from(atob(content), (c) => c.charCodeAt(0))]);
    return new Blob([format === "json" ? JSON.stringify(content) : content]);
  }

  async #publishedBlob(path) {
    const response = await this.fetchPublished(path);
    if (!response.ok) throw new Error(`The site has no ${path}.`);
    return response.blob();
  }
};
