// Folders of Python's file system, kept in the browser's cache. Each entry is a line of JSON that
// lists the files, and then their bytes. Where nothing can be kept, Python only starts more slowly.

// The student's work shares the site's allowance, and must never be the thing that does not fit.
const ROOM_TO_SPARE = 300e6;

export class Shelf {
  #cache;

  static async open(name) {
    const shelf = new Shelf();
    shelf.#cache = await globalThis.caches?.open(name).catch(console.warn);
    return shelf;
  }

  async get(address) {
    const buffer = await this.#cache?.match(address).then((found) => found?.arrayBuffer()).catch(console.warn);
    if (!buffer) return null;
    const bytes = new Uint8Array(buffer);
    const end = bytes.indexOf("\n".charCodeAt(0));
    const { sizes, about } = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
    const unpack = (FS) => {
      const folderOf = (path) => path.slice(0, path.lastIndexOf("/"));
      new Set(Object.keys(sizes).map(folderOf)).forEach((folder) => FS.mkdirTree(folder));
      let at = end + 1;
      for (const [path, size] of Object.entries(sizes)) {
        FS.writeFile(path, bytes.subarray(at, (at += size)), { canOwn: true });
      }
    };
    return { about, unpack };
  }

  /** The files are read before this returns, so later changes to them are not kept. */
  async put(address, FS, folders, about) {
    if (!this.#cache) return;
    const paths = folders.filter((each) => FS.analyzePath(each).exists).flatMap((each) => filesIn(FS, each));
    const files = paths.map((path) => FS.readFile(path));
    const sizes = Object.fromEntries(paths.map((path, index) => [path, files[index].length]));
    const entry = new Blob([JSON.stringify({ sizes, about }), "\n", ...files]);
    const { quota, usage } = await navigator.storage.estimate();
    if (quota - usage < entry.size + ROOM_TO_SPARE) return;
    await this.#cache.put(address, new Response(entry)).catch(console.warn);
  }

  async discardAllBut(addresses) {
    for (const { url } of (await this.#cache?.keys()) ?? []) {
      if (!addresses.includes(url)) await this.#cache.delete(url);
    }
  }
}

function filesIn(FS, folder) {
  const paths = FS.readdir(folder).filter((name) => !/^\.\.?$/.test(name)).map((name) => `${folder}/${name}`);
  return paths.flatMap((path) => (FS.isDir(FS.stat(path).mode) ? filesIn(FS, path) : [path]));
}
