// The names under which the page and its service worker keep things.

/** What the names of our caches start with. Other sites may share the origin, even below us. */
export const cachePrefix = (home) => `cmcalc ${home} `; // No address holds a space.
