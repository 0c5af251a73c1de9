"""One neutral Report: `contents` fills it, `figures` draws for it, `writers` save it."""
