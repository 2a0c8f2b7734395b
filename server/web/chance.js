// Throws, at the odds that the server gives.

/** MurmurHash3's last step, after which each bit depends on all the others. @param {number} bits */
function scramble(bits) {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/**
 * The throw before a game's move. The seed decides it, so neither an undo nor a reload buys another.
 * @param {NonNullable<Api.Position["throws"]>} throws
 * @param {number} seed @param {number} number The move's, from 0.
 * @returns {number}
 */
export function throwFor(throws, seed, number) {
  let luck = scramble(scramble(seed) + Math.imul(number + 1, 0x9e3779b9)) / 2 ** 32;
  return Number((throws.find(({ probability }) => (luck -= probability) < 0) ?? throws.at(-1))?.throw);
}
