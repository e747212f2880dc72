// DEFLATE (RFC 1951), by hand: the browser's DecompressionStream cannot answer synchronously.

const END_OF_BLOCK = 256;
const LONGEST_CODE = 15;
/** The order in which a block lists the lengths of the code that its other codes are written in. */
const LENGTH_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/**
 * A Huffman code. Each key is a symbol's bits, after a leading 1 that marks their length.
 * @typedef {Map<number, number>} Code
 */

/** @param {number[]} lengths How many bits each symbol takes; 0 if it is unused. */
function huffman(lengths) {
  /** @type {Code} */
  const code = new Map();
  for (let length = 1, next = 2; length <= LONGEST_CODE; length++, next *= 2) {
    lengths.forEach((own, symbol) => {
      if (own === length) code.set(next++, symbol);
    });
  }
  return code;
}

/** @type {(count: number, length: number) => number[]} */
const run = (count, length) => Array(count).fill(length);

const FIXED_CODES = [
  huffman([...run(144, 8), ...run(112, 9), ...run(24, 7), ...run(8, 8)]),
  huffman(run(30, 5)),
];

class Inflater {
  /** @type {number[]} */
  bytes = [];
  position = 0;

  /** @param {(position: number) => number} bitAt */
  constructor(bitAt) {
    this.bitAt = bitAt;
  }

  /** @param {number} width In bits, of which the lowest comes first. */
  number(width) {
    let value = 0;
    for (let bit = 0; bit < width; bit++) value |= this.bitAt(this.position++) << bit;
    return value;
  }

  /** @param {Code} code */
  symbol(code) {
    for (let length = 1, bits = 1; length <= LONGEST_CODE; length++) {
      bits = bits * 2 + this.number(1);
      const symbol = code.get(bits);
      if (symbol !== undefined) return symbol;
    }
    throw new Error("The deflated data holds an unknown code.");
  }

  /**
   * The number that a length's or a distance's symbol stands for, counted from 0.
   * @param {number} symbol
   * @param {number} group How many symbols in a row take the same number of extra bits.
   */
  ranged(symbol, group) {
    if (symbol < group) return symbol;
    const extra = Math.floor(symbol / group) - 1;
    return ((group + (symbol % group)) << extra) + this.number(extra);
  }

  ownCodes() {
    const [literals, distances] = [this.number(5) + 257, this.number(5) + 1];
    const listed = run(LENGTH_ORDER.length, 0);
    for (const symbol of LENGTH_ORDER.slice(0, this.number(4) + 4)) listed[symbol] = this.number(3);
    const code = huffman(listed);
    /** @type {number[]} */
    const lengths = [];
    while (lengths.length < literals + distances) {
      const symbol = this.symbol(code);
      if (symbol === 16) lengths.push(...run(this.number(2) + 3, lengths[lengths.length - 1]));
      else if (symbol === 17) lengths.push(...run(this.number(3) + 3, 0));
      else if (symbol === 18) lengths.push(...run(this.number(7) + 11, 0));
      else lengths.push(symbol);
    }
    return [huffman(lengths.slice(0, literals)), huffman(lengths.slice(literals))];
  }

  /** @param {Code[]} codes */
  codedBlock([literals, distances]) {
    const { bytes } = this;
    for (let symbol = this.symbol(literals); symbol !== END_OF_BLOCK; symbol = this.symbol(literals)) {
      if (symbol < END_OF_BLOCK) {
        bytes.push(symbol);
        continue;
      }
      const length = symbol === 285 ? 258 : this.ranged(symbol - 257, 4) + 3;
      const distance = this.ranged(this.symbol(distances), 2) + 1;
      for (let copied = 0; copied < length; copied++) bytes.push(bytes[bytes.length - distance]);
    }
  }

  storedBlock() {
    this.position = Math.ceil(this.position / 8) * 8;
    const length = this.number(16);
    this.position += 16; // The length again, inverted.
    for (let read = 0; read < length; read++) this.bytes.push(this.number(8));
  }
}

/** @param {(position: number) => number} bitAt Reads the deflated data, and throws past its end. */
function inflate(bitAt) {
  const inflater = new Inflater(bitAt);
  for (let isLast = 0; !isLast; ) {
    isLast = inflater.number(1);
    const kind = inflater.number(2);
    if (kind === 0) inflater.storedBlock();
    else inflater.codedBlock(kind === 1 ? FIXED_CODES : inflater.ownCodes());
  }
  return Uint8Array.from(inflater.bytes);
}

module.exports = { inflate };
