"""Python that runs inside Pyodide: at build time under Node.js, or in the page."""
