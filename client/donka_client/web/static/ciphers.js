// X25519 (RFC 7748), ChaCha20-Poly1305 (RFC 8439) and SHA-256 (FIPS 180-4), on Uint8Arrays.
// A page that came by plain HTTP has no crypto.subtle, so they are written out here. BigInt does
// not take constant time, which is why a key must serve for one connection only.

export function concat(...parts) {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const fromLittleEndian = (bytes) =>
  bytes.reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n);

export const littleEndian = (number, length) =>
  Uint8Array.from({ length }, (_, at) => Number((BigInt(number) >> BigInt(8 * at)) & 255n));

// X25519

const P = 2n ** 255n - 19n;
export const BASE_POINT = littleEndian(9, 32);

/** Values may go negative on the way: only the result is brought into the range 0 to P - 1. */
export function x25519(scalar, point) {
  const k = (fromLittleEndian(scalar) & (2n ** 255n - 8n)) | (2n ** 254n);
  const u = fromLittleEndian(point) & (2n ** 255n - 1n);
  let [x2, z2, x3, z3] = [1n, 0n, u, 1n];
  for (let at = 254n; at >= 0n; at--) {
    const swaps = (k >> at) & 1n;
    if (swaps) [x2, z2, x3, z3] = [x3, z3, x2, z2];
    const [a, b] = [x2 + z2, x2 - z2];
    const [aa, bb] = [(a * a) % P, (b * b) % P];
    const [da, cb, e] = [((x3 - z3) * a) % P, ((x3 + z3) * b) % P, aa - bb];
    [x3, z3] = [(da + cb) ** 2n % P, (u * (da - cb) ** 2n) % P];
    [x2, z2] = [(aa * bb) % P, (e * (aa + 121665n * e)) % P];
    if (swaps) [x2, z2, x3, z3] = [x3, z3, x2, z2];
  }
  return littleEndian((((x2 * inverse(z2)) % P) + P) % P, 32);
}

/** The inverse is the power P - 2, by Fermat's little theorem. */
function inverse(number) {
  let result = 1n;
  for (let exponent = P - 2n, square = number; exponent; exponent >>= 1n) {
    if (exponent & 1n) result = (result * square) % P;
    square = (square * square) % P;
  }
  return result;
}

// ChaCha20-Poly1305

export const TAG_SIZE = 16;
const CHACHA_CONSTANT = new TextEncoder().encode("expand 32-byte k");

const rotateLeft = (word, by) => (word << by) | (word >>> (32 - by));

function quarterRound(x, a, b, c, d) {
  x[d] = rotateLeft(x[d] ^ (x[a] += x[b]), 16);
  x[b] = rotateLeft(x[b] ^ (x[c] += x[d]), 12);
  x[d] = rotateLeft(x[d] ^ (x[a] += x[b]), 8);
  x[b] = rotateLeft(x[b] ^ (x[c] += x[d]), 7);
}

function chacha20(key, counter, nonce, data) {
  const start = viewOf(concat(CHACHA_CONSTANT, key, littleEndian(counter, 4), nonce));
  const state = Int32Array.from({ length: 16 }, (_, at) => start.getInt32(4 * at, true));
  const [x, result] = [new Int32Array(16), new Uint8Array(data.length)];
  for (let offset = 0; offset < data.length; offset += 64, state[12]++) {
    x.set(state);
    for (let round = 0; round < 10; round++) {
      for (let i = 0; i < 4; i++) quarterRound(x, i, 4 + i, 8 + i, 12 + i);
      for (let i = 0; i < 4; i++) {
        quarterRound(x, i, 4 + ((i + 1) % 4), 8 + ((i + 2) % 4), 12 + ((i + 3) % 4));
      }
    }
    for (let at = 0; at < 64 && offset + at < data.length; at++) {
      result[offset + at] = data[offset + at] ^ ((x[at >> 2] + state[at >> 2]) >>> (8 * (at % 4)));
    }
  }
  return result;
}

/** The message must be whole blocks of 16 bytes, as the one that `tag` builds always is. */
function poly1305(key, message) {
  const r = fromLittleEndian(key.subarray(0, 16)) & 0x0ffffffc0ffffffc0ffffffc0fffffffn;
  const [view, endMark, prime] = [viewOf(message), 2n ** 128n, 2n ** 130n - 5n];
  let sum = 0n;
  for (let at = 0; at < message.length; at += 16) {
    const block = view.getBigUint64(at, true) | (view.getBigUint64(at + 8, true) << 64n);
    sum = ((sum + block + endMark) * r) % prime;
  }
  return littleEndian(sum + fromLittleEndian(key.subarray(16)), TAG_SIZE);
}

function tag(key, nonce, associated, ciphertext) {
  const padded = (bytes) => concat(bytes, new Uint8Array(-bytes.length & 15));
  const lengths = [associated, ciphertext].map((bytes) => littleEndian(bytes.length, 8));
  const message = concat(padded(associated), padded(ciphertext), ...lengths);
  return poly1305(chacha20(key, 0, nonce, new Uint8Array(32)), message);
}

export function encrypt(key, nonce, associated, plaintext) {
  const ciphertext = chacha20(key, 1, nonce, plaintext);
  return concat(ciphertext, tag(key, nonce, associated, ciphertext));
}

/** Throws if anything was altered. */
export function decrypt(key, nonce, associated, sealed) {
  const [ciphertext, given] = [sealed.subarray(0, -TAG_SIZE), sealed.subarray(-TAG_SIZE)];
  const expected = tag(key, nonce, associated, ciphertext);
  const difference = expected.reduce((bits, byte, at) => bits | (byte ^ given[at]), 0);
  if (difference || sealed.length < TAG_SIZE) throw new Error("the message was altered");
  return chacha20(key, 1, nonce, ciphertext);
}

// SHA-256

const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}
// The standard defines its constants as the first 32 bits after the point of the primes' roots.
const fraction = (root) => (root % 1) * 2 ** 32;
const FIRST_HASH = Int32Array.from(PRIMES.slice(0, 8), (prime) => fraction(Math.sqrt(prime)));
const ROUND_CONSTANTS = Int32Array.from(PRIMES, (prime) => fraction(Math.cbrt(prime)));

const rotateRight = (word, by) => rotateLeft(word, 32 - by);

export function sha256(data) {
  const bits = littleEndian(8 * data.length, 8).reverse();
  const message = viewOf(concat(data, [0x80], new Uint8Array((55 - data.length) & 63), bits));
  const [hash, w] = [FIRST_HASH.slice(), new Int32Array(64)];
  for (let offset = 0; offset < message.byteLength; offset += 64) {
    for (let t = 0; t < 16; t++) w[t] = message.getInt32(offset + 4 * t);
    for (let t = 16; t < 64; t++) {
      const [x, y] = [w[t - 15], w[t - 2]];
      const small0 = rotateRight(x, 7) ^ rotateRight(x, 18) ^ (x >>> 3);
      const small1 = rotateRight(y, 17) ^ rotateRight(y, 19) ^ (y >>> 10);
      w[t] = small1 + w[t - 7] + small0 + w[t - 16];
    }
    let [a, b, c, d, e, f, g, h] = hash;
    for (let t = 0; t < 64; t++) {
      const big0 = rotateRight(a, 2) ^ rotateRight(a, 13) ^ rotateRight(a, 22);
      const big1 = rotateRight(e, 6) ^ rotateRight(e, 11) ^ rotateRight(e, 25);
      const t1 = h + big1 + ((e & f) ^ (~e & g)) + ROUND_CONSTANTS[t] + w[t];
      const t2 = big0 + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [(t1 + t2) | 0, a, b, c, (d + t1) | 0, e, f, g];
    }
    [a, b, c, d, e, f, g, h].forEach((word, at) => (hash[at] += word));
  }
  return concat(...Array.from(hash, (word) => littleEndian(word, 4).reverse()));
}
