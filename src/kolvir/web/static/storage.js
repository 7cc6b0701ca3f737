// One seat's records in this browser's storage. "See as" counts as a seat of its own.

const PREFIX = "unsent ";
const KEPT_FOR = 7 * 24 * 3600 * 1000;

const seat = document.body.dataset.seat;
const mine = `${PREFIX}${seat} `;

// Storage can be full or switched off, and the page must work all the same.
export function attempt(work) {
  try {
    return work();
  } catch {
    return null;
  }
}

const parse = (key) => attempt(() => JSON.parse(localStorage.getItem(key)));

export const read = (name) => parse(mine + name);
export const remove = (name) => attempt(() => localStorage.removeItem(mine + name));

// A record has `at`, the time from which it expires.
export function write(name, record) {
  if (seat) attempt(() => localStorage.setItem(mine + name, JSON.stringify(record)));
}

const keys = () => attempt(() => Object.keys(localStorage)) ?? [];

export const records = () =>
  keys().filter((key) => key.startsWith(mine)).map((key) => [key.slice(mine.length), parse(key)]);

// Every seat's, since a seat that is never opened again cannot clear up after itself.
for (const key of keys()) {
  if (key.startsWith(PREFIX) && !(Date.now() - parse(key)?.at < KEPT_FOR)) localStorage.removeItem(key);
}
