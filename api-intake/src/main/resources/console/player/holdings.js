import { h } from "../lib/dom.js";
import { dateAndClock, number, short } from "../lib/format.js";
import { card, facts } from "../ui/layout.js";
import { amounts, badge } from "../ui/values.js";

const SLOTS_PER_ROW = 6;

const nothing = (text) => h("p.muted", {}, text);

export function wallet(balances) {
  const tiles = Object.entries(balances).map(([asset, amount]) =>
    h("div", {}, h("dt", {}, asset), h(amount < 0 ? "dd.loss" : "dd", {}, number(amount))),
  );
  return card({ title: "Wallet" }, tiles.length > 0 ? h("dl.wallet", {}, tiles) : nothing("No currency."));
}

export function inventory({ stacks, containers }) {
  const all = Object.entries(containers).map(([name, { slots }]) =>
    container(
      name,
      slots,
      stacks.filter((stack) => stack.container === name),
    ),
  );
  return card({ title: "Inventory" }, all.length > 0 ? all : nothing("The catalog has no containers."));
}

export function inbox(waiting) {
  const items = amounts(waiting);
  return card(
    { title: "Inbox" },
    items,
    nothing(items ? "These did not fit. The player collects them once there is room." : "Nothing is waiting."),
  );
}

export function claimableRewards(rewards) {
  const statuses = rewards.map((reward) => [
    reward.rewardId,
    [badge(reward.status, reward.status === "not-eligible" ? "waiting" : undefined), explanation(reward)],
  ]);
  return card(
    { title: "Claimable rewards" },
    rewards.length > 0 ? facts(Object.fromEntries(statuses)) : nothing("The catalog has none."),
  );
}

function explanation({ status, requires, resetsAt }) {
  if (status === "not-eligible") {
    return h(
      "small",
      {},
      `needs ${Object.entries(requires)
        .map(([asset, amount]) => `${number(amount)} ${asset}`)
        .join(", ")}`,
    );
  }
  return status === "already-claimed" && resetsAt && h("small", {}, `until ${dateAndClock(resetsAt)}`);
}

/** Draws the used slots and the rest of their row, since a container may have a thousand. */
function container(name, slots, stacks) {
  const drawn = Math.min(slots, SLOTS_PER_ROW * Math.ceil((stacks.length + 1) / SLOTS_PER_ROW));
  const free = Array.from({ length: drawn - stacks.length }, () => h("li.slot.free", { "aria-hidden": "true" }));
  return h(
    "div.stack.tight",
    {},
    h("h3", {}, name, h("small", {}, `${stacks.length} of ${number(slots)} slots`)),
    h("ul.slots", { style: { "--columns": SLOTS_PER_ROW } }, stacks.map(slot), free),
  );
}

function slot({ item, quantity, maxStack, stackId, version }) {
  const hue = [...item].reduce((hash, letter) => (hash * 47 + letter.codePointAt(0)) % 360, 0);
  const title = `${item}: ${number(quantity)} of ${number(maxStack)}\nStack ${stackId}, version ${version}`;
  return h(
    "li.slot",
    { title, style: { "--hue": hue } },
    h("b", {}, quantity < 10_000 ? number(quantity) : short(quantity)),
    h("span", {}, item),
  );
}
