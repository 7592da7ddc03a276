import { get } from "./api.js";

const PAGE_SIZE = 50;

/** A list of the API, read an item at a time. A page is fetched only when its first item is wanted. */
export async function* feed(route, query = {}, toEntry = (item) => item) {
  let after;
  do {
    const page = await get(route, { ...query, limit: PAGE_SIZE, after });
    yield* page.items.map(toEntry);
    after = page.next;
  } while (after);
}

/** Merges feeds that are each newest first, by their entries' `at`. */
export async function* merged(feeds) {
  const heads = await Promise.all(feeds.map((source) => source.next()));
  const time = (head) => (head.done ? -Infinity : Date.parse(head.value.at));
  while (heads.some((head) => !head.done)) {
    const times = heads.map(time);
    const newest = times.indexOf(Math.max(...times));
    yield heads[newest].value;
    heads[newest] = await feeds[newest].next();
  }
}
