// Makes the student's files behave as on a disk. JupyterLite gives each `open` a copy of its own,
// which nothing else sees until it is closed. Here an open file is one file in memory, as SQLite
// needs, and it is stored when it is closed or synced, and when a cell ends.
export function likeADisk(FS, mountpoint) {
  const memory = FS.filesystems.MEMFS;
  const unsaved = new Set();
  let drive;
  let changed = Date.now();

  function store(node) {
    if (!unsaved.delete(node) || node.isDeleted) return;
    const data = new Uint8Array(node.contents.buffer, node.contents.byteOffset, node.usedBytes);
    drive.API.put(drive.realPath(node), { format: "base64", data });
  }

  // The student may have deleted it in the file browser, and the page would then never answer.
  function present(node) {
    if (drive.API.lookup(drive.realPath(node)).ok) return node;
    FS.destroyNode(node);
    throw new FS.ErrnoError(drive.ERRNO_CODES.ENOENT);
  }

  function adopt() {
    const stored = { ...drive.node_ops };
    const changingAFolder = (change) => (...given) => ((changed += 1000), change(...given));
    const writing = (write) => (stream, ...rest) => (unsaved.add(stream.node), write(stream, ...rest));

    Object.assign(drive.stream_ops, memory.stream_ops, {
      open({ node }) {
        if (FS.isFile(node.mode) && !node.streams) {
          node.contents = drive.API.get(drive.realPath(node)).data;
          node.usedBytes = node.contents.length;
        }
        node.streams = (node.streams ?? 0) + 1;
      },
      dup: ({ node }) => void node.streams++,
      write: writing(memory.stream_ops.write),
      msync: writing(memory.stream_ops.msync),
      fsync: ({ node }) => (store(node), 0),
      close({ node }) {
        store(node);
        if (!--node.streams) node.contents = null;
      },
    });

    Object.assign(drive.node_ops, {
      getattr(given) {
        const node = given.node ?? given;
        if (node.streams) return memory.node_ops.getattr(node);
        if (FS.isFile(node.mode)) return stored.getattr(present(node));
        // Every import asks whether the folder has changed, and the page is slow to answer.
        return { ...memory.node_ops.getattr(node), mtime: new Date(changed) };
      },
      setattr(given, attributes) {
        const node = given.node ?? given;
        if (!node.streams) return stored.setattr(node, attributes);
        memory.node_ops.setattr(node, attributes);
        if (attributes.size !== undefined) unsaved.add(node);
      },
      mknod: changingAFolder(stored.mknod),
      rename: changingAFolder((node, folder, name) => {
        const replaced = FS.analyzePath(`${FS.getPath(folder)}/${name}`).object;
        store(node);
        stored.rename(node, folder, name);
        if (replaced) FS.destroyNode(Object.assign(replaced, { isDeleted: true }));
      }),
      unlink: changingAFolder((folder, name) => {
        FS.lookupNode(folder, name).isDeleted = true;
        stored.unlink(folder, name);
      }),
    });
  }

  return {
    /** This runs before each cell, when the kernel has mounted the drive, and files may have been uploaded. */
    refresh() {
      changed += 1000;
      if (!drive && (drive = FS.analyzePath(mountpoint).object?.mount.type)) adopt();
    },
    flush: () => unsaved.forEach(store),
  };
}
