/** A scene as the command serves it to the window's page. Arrays are files beside the listing. */
export interface Listing {
  title: string;
  /** A quarry_scene_kind. */
  kind: number;
  /** Each maps the names of a quarry_scene_mesh's arrays to their files. */
  meshes: Record<string, string>[];
  images: { name: string; file: string; width: number; height: number; isExact: boolean }[];
  numbers: [string, number[]][];
}
