// What the student has done on the pages, kept in this browser under the site's address.
const ROOT = new URL("../../", import.meta.url);
const PREFIX = `rsq-progress ${ROOT.pathname} `;

/** A host may serve a page with or without its ending. */
export const pageAt = (address) => decodeURIComponent(new URL(address).pathname.slice(ROOT.pathname.length)).replace(/\.html$/, "");
const HERE = pageAt(location.href);

// A browser may refuse storage. The page then works as it does on a first visit.
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

const read = (key) => stored((storage) => JSON.parse(storage.getItem(PREFIX + key)));
const write = (key, value) => stored((storage) => storage.setItem(PREFIX + key, JSON.stringify(value)));

export const recall = (id, page = HERE) => read(`${page}#${id}`) ?? {};
export const lastPlace = () => read("last");

export function remember(id, changes) {
  write(`${HERE}#${id}`, { ...recall(id), ...changes });
  write("last", { page: HERE, id });
}

export function forgetAll() {
  stored((storage) => Object.keys(storage).filter((key) => key.startsWith(PREFIX)).forEach((key) => storage.removeItem(key)));
}
