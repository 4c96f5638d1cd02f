// The page's range, and keeping one that ends now fresh.
import { forgetAnswers } from "./api.js";
import { get, parseTime } from "./state.js";

export const USUAL_AGE = "1h";

/** The page waits so long after a key or a move of the pointer. */
const PATIENCE_MS = 3e3;

/** Whether the page is refreshing itself, and so must not fade or move. */
export let isQuiet = false;

/** "Now" stands still between refreshes, so that all panels agree. */
let now = 0;
let pickedRange = "";
let touchedAt = 0;
let isPressed = false;

function rangeOfAddress() {
  const until = parseTime(get("until"), now) ?? now;
  const since = parseTime(get("since"), now) ?? Number(parseTime(USUAL_AGE, until));

  return { since, until };
}

/** An hour is refreshed every 15 seconds, and longer ranges less often. */
function isStale() {
  const { since, until } = rangeOfAddress();

  return get("until") === null && Date.now() - now >= Math.min(Math.max((until - since) / 240, 15e3), 300e3);
}

export function renew() {
  now = Math.ceil(Date.now() / 1000) * 1000;
  forgetAnswers();
}

/**
 * @param {boolean} quietly
 * @returns {import("./state.js").Range}
 */
export function currentRange(quietly) {
  const picked = `${get("since")} ${get("until")}`;

  if (now === 0 || isStale() || (picked !== pickedRange && get("until") === null)) renew();
  pickedRange = picked;
  isQuiet = quietly;
  return rangeOfAddress();
}

const isUserBusy = () => isPressed || Date.now() - touchedAt < PATIENCE_MS || getSelection()?.isCollapsed === false
  || document.querySelector("section[aria-busy=true], dialog[open], .filters form:not([hidden])") !== null;

/** @param {() => void} refresh */
export function keepFresh(refresh) {
  for (const type of /** @type {const} */ (["pointerdown", "pointerup", "pointercancel", "pointermove", "keydown", "wheel"])) {
    addEventListener(type, (event) => {
      touchedAt = Date.now();
      isPressed = "buttons" in event && event.buttons > 0;
    }, { capture: true, passive: true });
  }
  setInterval(() => document.visibilityState === "visible" && isStale() && !isUserBusy() && refresh(), 1e3);
}
