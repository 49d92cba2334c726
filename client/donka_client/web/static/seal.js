// The initiator's half of Noise_NN_25519_ChaChaPoly_SHA256. seal.py is the responder's half.

import * as ciphers from "./ciphers.js";

const { concat, littleEndian, sha256, x25519, TAG_SIZE } = ciphers;

const PROTOCOL_NAME = new TextEncoder().encode("Noise_NN_25519_ChaChaPoly_SHA256");
const KEY_SIZE = 32;
const LONGEST_NOISE_MESSAGE = 65535;
const PADDED_TO = 256;
const NOTHING = new Uint8Array(0);

function hmac(key, data) {
  const masked = (mask) => Uint8Array.from({ length: 64 }, (_, at) => (key[at] ?? 0) ^ mask);
  return sha256(concat(masked(0x5c), sha256(concat(masked(0x36), data))));
}

function twoKeys(chainingKey, material) {
  const secret = hmac(chainingKey, material);
  const first = hmac(secret, [1]);
  return [first, hmac(secret, concat(first, [2]))];
}

const mixHash = (hash, ...parts) => parts.reduce((sum, part) => sha256(concat(sum, part)), hash);
const nonce = (count) => concat(new Uint8Array(4), littleEndian(count, 8));

/** Applies `change` to each piece of `bytes`, of at most `size`, and joins the results. */
function inPieces(bytes, size, change) {
  const piece = (_, index) => change(bytes.subarray(index * size, (index + 1) * size));
  return concat(...Array.from({ length: Math.ceil(bytes.length / size) }, piece));
}

/** Seals one connection: send `opening`, give its answer to `accept`, then `seal` and `unseal`. */
export class Seal {
  #secret = crypto.getRandomValues(new Uint8Array(KEY_SIZE));
  #sendingKey = null;
  #receivingKey = null;
  #sent = 0;
  #received = 0;

  opening = x25519(this.#secret, ciphers.BASE_POINT);

  get isReady() {
    return this.#sendingKey !== null;
  }

  /** Throws if the answer was altered. The prologue and both payloads are empty. */
  accept(answer) {
    const theirs = answer.subarray(0, KEY_SIZE);
    const hash = mixHash(PROTOCOL_NAME, NOTHING, this.opening, NOTHING, theirs);
    const [chainingKey, key] = twoKeys(PROTOCOL_NAME, x25519(this.#secret, theirs));
    ciphers.decrypt(key, nonce(0), hash, answer.subarray(KEY_SIZE));
    [this.#sendingKey, this.#receivingKey] = twoKeys(chainingKey, NOTHING);
    this.#secret = null;
  }

  /** JSON allows spaces at its end, and they hide how long a password is. */
  seal(json) {
    const bytes = new TextEncoder().encode(json);
    const spaces = new Uint8Array(-bytes.length & (PADDED_TO - 1)).fill(32);
    return inPieces(concat(bytes, spaces), LONGEST_NOISE_MESSAGE - TAG_SIZE, (piece) =>
      ciphers.encrypt(this.#sendingKey, nonce(this.#sent++), NOTHING, piece),
    );
  }

  /** Throws if the message was altered, repeated or sent out of order. */
  unseal(sealed) {
    const bytes = inPieces(sealed, LONGEST_NOISE_MESSAGE, (piece) =>
      ciphers.decrypt(this.#receivingKey, nonce(this.#received++), NOTHING, piece),
    );
    return new TextDecoder().decode(bytes);
  }
}
