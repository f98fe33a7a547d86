// Decodes a scene's WebP images, exactly as stored.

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

/** Pictures go to the GPU as they are: a canvas, asked for its pixels, may answer with noise. */
const AS_STORED: ImageBitmapOptions = { colorSpaceConversion: 'none', premultiplyAlpha: 'none' };

export async function decodeWebp(bytes: Uint8Array<ArrayBuffer>): Promise<ImageBitmap> {
  if (longestSide(bytes) > LONGEST_SIDE) {
    throw new Error('an image of the scene is too large');
  }
  return createImageBitmap(new Blob([bytes]), AS_STORED);
}

export function shrink(image: ImageBitmap | ImageData, side: number): Promise<ImageBitmap> {
  const scale = side / Math.max(image.width, image.height);
  return createImageBitmap(image, {
    ...AS_STORED,
    resizeWidth: Math.round(image.width * scale) || 1,
    resizeHeight: Math.round(image.height * scale) || 1,
    resizeQuality: 'high',
  });
}
