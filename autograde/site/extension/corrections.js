// Merges a published notebook into a student's copy. Nothing that the student typed is dropped.
//
// The copy remembers what it was given, under the key `rsq_given`: a digest of the whole notebook
// in its own metadata, and of each cell's text in that cell's. So a cell that the student edited
// can be told from one that the instructor changed, even after a download and an upload.

const textOf = (cell) => [cell.source].flat().join("");
const nameOf = (cell) => cell.metadata.nbgrader?.grade_id;
const givenOf = (cell) => cell.metadata.rsq_given;
const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);
const isLocked = (cell) => cell.metadata.editable === false;
const isEdited = (cell) => !isLocked(cell) && givenOf(cell) !== digest(textOf(cell));

// 64-bit FNV-1a. The browser's own digests are missing on a host without https.
function digest(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return hash.toString(16);
}

/** Merges a correction, or returns null if the copy is up to date. `changed` says whether the student would see a difference. */
export function corrected(mine, published) {
  const version = digest(JSON.stringify(published.cells.map((c) => [textOf(c), c.metadata])));
  if (mine.metadata.rsq_given === version) return null;

  const partners = pair(mine.cells, published.cells);
  const paired = new Set(partners.values());
  // The student's other cells follow the paired cell that they followed before.
  const following = new Map([[null, []]]);
  let last = null;
  for (const cell of mine.cells) {
    if (paired.has(cell)) following.set((last = cell), []);
    else if (isEdited(cell)) following.get(last).push(asOwn(cell));
  }
  const cells = [...following.get(null)];
  for (const cell of published.cells) {
    const old = partners.get(cell);
    cells.push(...merged(old, cell), ...(old ? following.get(old) : []));
  }
  const texts = (list) => JSON.stringify(list.map(textOf));
  return {
    notebook: { ...mine, cells, metadata: { ...mine.metadata, rsq_given: version } },
    changed: texts(cells) !== texts(mine.cells),
  };
}

/** Says whether two notebooks began as the same one, going by their cells' names and first texts. */
export function isCopyOf(other, notebook) {
  const signOf = (cell) => nameOf(cell) ?? givenOf(cell) ?? digest(textOf(cell));
  const signs = new Set(other.cells.map(signOf));
  const shared = notebook.cells.filter((cell) => signs.has(signOf(cell)));
  return 2 * shared.length >= Math.min(other.cells.length, notebook.cells.length);
}

// The student's cell for each published one, by the surest sign first.
function pair(mine, published) {
  const sameName = (old, cell) => nameOf(old) && nameOf(old) === nameOf(cell);
  const sameId = (old, cell) => old.id && old.id === cell.id;
  const unnamed = (old, cell) => !nameOf(old) && !nameOf(cell);
  const givenText = new Map(published.map((cell) => [cell, digest(textOf(cell))]));
  const sameText = (old, cell) => (givenOf(old) ?? digest(textOf(old))) === givenText.get(cell);
  const signs = [
    (old, cell) => sameName(old, cell) && sameId(old, cell),
    sameName,
    (old, cell) => unnamed(old, cell) && sameId(old, cell) && sameText(old, cell),
    (old, cell) => unnamed(old, cell) && sameText(old, cell),
    (old, cell) => unnamed(old, cell) && sameId(old, cell),
  ];
  const partners = new Map();
  const free = new Set(mine);
  for (const sign of signs) {
    for (const cell of published.filter((cell) => !partners.has(cell))) {
      const old = [...free].find((old) => sign(old, cell));
      if (free.delete(old)) partners.set(cell, old);
    }
  }
  return partners;
}

function merged(old, cell) {
  const metadata = { ...cell.metadata, rsq_given: digest(textOf(cell)) };
  const fresh = { ...cell, metadata };
  if (!old) return [fresh];
  const kept = { ...old, id: cell.id ?? old.id, metadata: { ...metadata, trusted: old.metadata.trusted } };
  if (textOf(old) === textOf(cell)) return [old.cell_type === cell.cell_type ? kept : fresh];
  if (!isEdited(old)) return [fresh];
  if (isLocked(cell)) return [fresh, asOwn(old)];
  if (!givenOf(old) || givenOf(old) === metadata.rsq_given) return [kept];
  const note =
    "**Your instructor changed the cell above after you edited it.** Your version is kept. " +
    `The new one starts like this:\n\n~~~~\n${textOf(cell)}\n~~~~`;
  return [kept, { cell_type: "markdown", id: newId(), metadata: {}, source: note }];
}

// An ordinary cell, which no longer passes for one of the instructor's.
function asOwn(cell) {
  const { nbgrader, rsq_given, deletable, editable, ...metadata } = cell.metadata;
  return { ...cell, id: newId(), metadata };
}
