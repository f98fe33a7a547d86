// One picture out of a contact sheet that the command drew, as src/geometry/raster/sheet.c lays it.
import { useEffect, useRef } from 'preact/hooks';

const GAP = 12;
const LABEL_ROOM = 28;

interface Props {
  /** A PNG with one row of pictures. */
  sheet: Blob;
  columns: number;
  column: number;
  label?: string;
}

export function SheetCell({ sheet, columns, column, label }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    void createImageBitmap(sheet).then((bitmap) => {
      const width = (bitmap.width - GAP) / columns - GAP;
      const height = bitmap.height - LABEL_ROOM - 2 * GAP;
      if (canvas.current) {
        Object.assign(canvas.current, { width, height });
        canvas.current.getContext('2d')?.drawImage(bitmap, -GAP - column * (width + GAP), -GAP);
      }
      bitmap.close();
    });
  }, [sheet, columns, column]);
  return <canvas ref={canvas} class="cell" role={label ? 'img' : undefined} aria-label={label} />;
}
