// What a bundler would write: the entry of a JupyterLite extension, which borrows Jupyter's modules.
(() => {
  const plugins = import(new URL("plugins.js", document.currentScript.src));
  let shared;
  const borrow = async (name) => (await Object.values(shared[name])[0].get())();
  (window._JUPYTERLAB ??= {})["rsq-site"] = {
    init: (modules) => void (shared = modules),
    async get() {
      const made = await (await plugins).makePlugins(borrow);
      return () => made;
    },
  };
})();
