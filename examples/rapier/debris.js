// Turns the pieces in one of Quarry's GLB files into Rapier's rigid bodies.
import RAPIER from '@dimforge/rapier3d-compat';

const DENSITY = 2600; // of stone, in kilograms a cubic metre
const FRICTION = 0.8;

/** The nodes of the pieces, in whichever of the file's scenes they are, with their colliders' corners. */
export function loadPieces(gltf) {
  const nodes = [];
  for (const scene of gltf.scenes) {
    scene.traverse((node) => node.userData.quarry?.neighbours && nodes.push(node));
  }
  return Promise.all(
    nodes.map(async (node) => {
      const { volume, collider_mesh: index } = node.userData.quarry;
      const collider = await gltf.parser.getDependency('mesh', index);
      return { node, volume, corners: collider.geometry.attributes.position.array };
    }),
  );
}

/** A node's origin is its centre of mass, so its body starts where the node is. */
export function addBody(world, { node, volume, corners }) {
  const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(...node.position));
  const shape = RAPIER.ColliderDesc.convexHull(corners);
  world.createCollider(shape.setMass(DENSITY * volume).setFriction(FRICTION), body);
  return body;
}
