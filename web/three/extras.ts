// What `quarry export` leaves in the scene's extras. Places are in the frame of the `root` joint,
// in which the statue is one unit tall, and colours are linear.

export type Triple = [number, number, number];

export interface StatueExtras {
  landmarks: {
    chest: Triple;
    collarbones: Triple;
    chin: Triple;
    face: Triple;
    neck_pivot: Triple;
    /** 0 for a figure that turns as a whole. */
    neck_radius: number;
  };
  /** A place and its head weight. Each 16 feed one stream. */
  emitters: [number, number, number, number][];
  /** In radians. `yaw` is the head's with the pointer on the left, on the face and on the right. */
  gaze: {
    face_angle: number;
    yaw: Triple;
    pitch: number;
    /** From -1 to 1: the side of the head that an idle gaze keeps in view; 0 if absent. */
    wounded_side?: number;
  };
  /** Quarry's own view, in the scene's frame, for a camera of 30 degrees. */
  camera: { eye: Triple; target: Triple };
  particles: {
    smoke: boolean;
    shards: boolean;
    amount: number;
    wind: Triple;
    stone_color: Triple;
    inlay_color: Triple;
    inlay_metal: number;
  };
  /** Where the statue rests. */
  damage: number;
}
