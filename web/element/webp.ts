// Turns a scene's WebP images into pixels, exactly as stored.

const LONGEST_SIDE = 4096;
const SIDE_BITS = 14;
const SIDE_MASK = (1 << SIDE_BITS) - 1;
const CANVAS_SIDE_MASK = 0xffffff;

/** Offsets are those of RFC 9649. */
function longestSide(bytes: Uint8Array): number {
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const word = (offset: number) => header.getUint32(offset, true);
  switch (new TextDecoder().decode(bytes.subarray(8, 16))) {
    case 'WEBPVP8 ':
      return Math.max(word(26) & SIDE_MASK, (word(26) >> 16) & SIDE_MASK);
    case 'WEBPVP8L':
      return 1 + Math.max(word(21) & SIDE_MASK, (word(21) >> SIDE_BITS) & SIDE_MASK);
    case 'WEBPVP8X':
      return 1 + Math.max(word(24) & CANVAS_SIDE_MASK, word(26) >>> 8);
    default:
      throw new Error('an image of the scene is not WebP');
  }
}

/** A context whose pixels stay in main memory, where they are cheap to read. */
export function scratchContext(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  return canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
}

export async function decodeWebp(bytes: Uint8Array<ArrayBuffer>): Promise<ImageData> {
  if (longestSide(bytes) > LONGEST_SIDE) {
    throw new Error('an image of the scene is too large');
  }
  const bitmap = await createImageBitmap(new Blob([bytes]), { colorSpaceConversion: 'none' });
  const { width, height } = bitmap;
  const context = scratchContext(width, height);
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  return context.getImageData(0, 0, width, height);
}
