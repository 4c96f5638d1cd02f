// The geometry and the search of a flame graph, for the SVG and for the explorer.

/**
 * @typedef {object} Bar
 * @property {string} name
 * @property {number} depth only its order matters
 * @property {number} value its width
 *
 * @typedef {object} Position
 * @property {number} index depth first
 * @property {number} end the index after its last descendant
 * @property {number} parent its index, or -1
 * @property {number} start in the unit of the values
 *
 * @typedef {Bar & Position} Frame
 */

/**
 * @template {Bar} T
 * @param {T[]} bars depth first
 * @returns {(T & Position)[]} the same objects
 */
export function layOut(bars) {
  /** @type {Frame[]} */
  const path = [];

  return bars.map((bar, index) => {
    let start = path.at(-1)?.start ?? 0;

    while (path.length > 0 && path[path.length - 1].depth >= bar.depth) {
      const finished = /** @type {Frame} */ (path.pop());
      finished.end = index;
      start = finished.start + finished.value;
    }
    const frame = Object.assign(bar, { index, end: bars.length, parent: path.at(-1)?.index ?? -1, start });
    path.push(frame);
    return frame;
  });
}

/**
 * Where a frame is, in parts of the width, when another fills that.
 * @param {Frame} frame
 * @param {Frame} zoomed
 * @returns {{left: number, width: number, isAncestor: boolean} | undefined}
 */
export function placeOf(frame, zoomed) {
  if (frame.index <= zoomed.index) {
    return frame.end > zoomed.index ? { left: 0, width: 1, isAncestor: frame !== zoomed } : undefined;
  }
  if (frame.index >= zoomed.end) return undefined;
  return { left: (frame.start - zoomed.start) / zoomed.value, width: frame.value / zoomed.value, isAncestor: false };
}

/**
 * Names such as "(*conn).serve" are pasted more often than escaped.
 * @param {string} query text, or a pattern
 * @returns {(name: string) => boolean}
 */
export function matcher(query) {
  /** @param {string} name */
  const contains = (name) => name.toLowerCase().includes(query.toLowerCase());
  try {
    const pattern = new RegExp(query, "i");
    return (name) => contains(name) || pattern.test(name);
  } catch {
    return contains;
  }
}

/**
 * The frames that are not within another one of them, and so add up without counting anything twice.
 * @template {Frame} T
 * @param {T[]} frames
 * @param {(frame: T) => boolean} isWanted
 * @returns {T[]}
 */
export function outermostOf(frames, isWanted) {
  const found = [];

  for (let index = 1; index < frames.length; ) {
    const isFound = isWanted(frames[index]);
    if (isFound) found.push(frames[index]);
    index = isFound ? frames[index].end : index + 1;
  }
  return found;
}

/**
 * @template {Frame} T
 * @param {T[]} frames
 * @param {string} query
 * @returns {{matches: boolean[], outermost: T[]}} the first by index
 */
export function search(frames, query) {
  const isMatch = matcher(query);
  const matches = frames.map((frame) => query !== "" && frame.index > 0 && isMatch(frame.name));

  return { matches, outermost: outermostOf(frames, (frame) => matches[frame.index]) };
}
