// Makes small PNG files for tests, and reads them.
import { execFileSync } from 'node:child_process';
import { deflateSync, gzipSync } from 'node:zlib';

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
const EIGHT_BIT_RGBA = [8, 6, 0, 0, 0];

function bigEndian(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  // Node 18 has no crc32, but a gzip stream ends with the same checksum and the length.
  const checksum = gzipSync(body).subarray(-8, -4).reverse();
  return Buffer.concat([bigEndian(data.length), body, checksum]);
}

/** `pixelAt(x, y)` returns [r, g, b, a], each from 0 to 255. */
export function encodePng(width, height, pixelAt) {
  const rows = [];
  for (let y = 0; y < height; y++) {
    const row = Array.from({ length: width }, (_, x) => pixelAt(x, y));
    rows.push(Buffer.from([0, ...row.flat()]));
  }
  const header = Buffer.concat([bigEndian(width), bigEndian(height), Buffer.from(EIGHT_BIT_RGBA)]);
  return Buffer.concat([
    SIGNATURE,
    chunk('IHDR', header),
    chunk('IDAT', deflateSync(Buffer.concat(rows))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

/** An opaque square of pale noise, which differs with the seed. */
export function noisePng(side, seed) {
  return encodePng(side, side, (x, y) => {
    const grey = 200 + ((Math.imul(x * 31 + y * 977 + seed * 7919, 2654435761) >>> 16) % 40);
    return [grey, grey, grey, 255];
  });
}

/** The picture with a text chunk before its end. */
export function withPngText(png, text) {
  const end = chunk('IEND', Buffer.alloc(0));
  return Buffer.concat([png.subarray(0, -end.length), chunk('tEXt', Buffer.from(text)), end]);
}

/** The RGBA bytes of a picture file's contents. */
export function decodePicture(input) {
  const words = ['-v', 'error', '-i', '-', '-f', 'rawvideo', '-pix_fmt', 'rgba', '-'];
  return execFileSync('ffmpeg', words, { input, maxBuffer: Infinity });
}
