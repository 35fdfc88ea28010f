"""Code that runs in the browser's Python, where it is installed as `rsq_browser`."""
