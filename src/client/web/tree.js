// The trees that flame graphs draw: a query's, and a function's callers and callees in it.
import { layOut, outermostOf } from "../../format/svg/frames.js";

/**
 * "id" hashes the path from the root, so that an address finds the same frame in newer data.
 * A comparison has "base" and "other", each scaled, and is as wide as both together.
 * @typedef {{name: string, depth: number, value: number, self: number, base: number, other: number}} Figures
 * @typedef {Figures & import("../../format/svg/frames.js").Position & {id: string}} Frame
 * @typedef {{name: string, base: number, other: number, children: Map<string, Branch>}} Branch
 */

/**
 * @param {string} text
 * @param {number} seed
 */
export function hashOf(text, seed = 0x811c9dc5) {
  for (let i = 0; i < text.length; i++) seed = Math.imul(seed ^ text.charCodeAt(i), 0x01000193);
  return Math.imul(seed ^ (seed >>> 15), 0x85ebca6b) >>> 0;
}

/**
 * @param {Figures[]} bars
 * @returns {Frame[]}
 */
function framesOf(bars) {
  /** @type {number[]} */
  const hashes = [];

  return layOut(bars).map((frame) => {
    hashes.push(hashOf(frame.name, hashes[frame.parent]));
    return Object.assign(frame, { id: hashes[frame.index].toString(36) });
  });
}

/**
 * @param {import("./api.js").FlameRow[]} rows
 * @param {number[]} scales of the base, or the only side, and of the other
 */
export function treeOfRows(rows, [baseScale, otherScale] = [1, 0]) {
  return framesOf((rows.length > 0 ? rows : [{ label: "total", level: 0, value: 0, self: 0 }]).map(({ label, level, value, self, valueRight = 0 }) => {
    const base = value * baseScale;
    const other = valueRight * otherScale;
    return { name: label, depth: level, value: base + other, self, base, other };
  }));
}

/**
 * @param {Branch} parent
 * @param {string} name
 * @param {Figures} figures
 */
function grow(parent, name, { base, other }) {
  const branch = parent.children.get(name) ?? { name, base: 0, other: 0, children: new Map() };

  parent.children.set(name, branch);
  branch.base += base;
  branch.other += other;
  return branch;
}

/** @param {Branch} branch */
const valueOf = ({ base, other }) => base + other;

/**
 * Stacks can be too deep to recurse.
 * @param {Branch} root
 */
function treeOfBranches(root) {
  const bars = [];
  const waiting = [{ branch: root, depth: 0 }];

  for (let next; (next = waiting.pop()); ) {
    const { name, base, other, children } = next.branch;
    const { depth } = next;
    const below = [...children.values()].sort((a, b) => valueOf(a) - valueOf(b));

    bars.push({ name, depth, value: base + other, self: below.reduce((rest, child) => rest - valueOf(child), base + other), base, other });
    for (const branch of below) waiting.push({ branch, depth: depth + 1 });
  }
  return framesOf(bars);
}

/**
 * Both have the function as their root. A recursive call counts once.
 * @param {Frame[]} frames
 * @param {string} name
 */
export function sandwich(frames, name) {
  /** @type {Branch[]} */
  const [callers, callees] = [0, 1].map(() => ({ name, base: 0, other: 0, children: new Map() }));

  for (const call of outermostOf(frames, (frame) => frame.name === name)) {
    const path = [callees];

    callers.base = callees.base += call.base;
    callers.other = callees.other += call.other;
    for (let index = call.parent, branch = callers; index > 0; index = frames[index].parent) {
      branch = grow(branch, frames[index].name, call);
    }
    for (const frame of frames.slice(call.index + 1, call.end)) {
      const depth = frame.depth - call.depth;
      path[depth] = grow(path[depth - 1], frame.name, frame);
    }
  }
  return { callers: treeOfBranches(callers), callees: treeOfBranches(callees) };
}
