import { QuarryScene } from 'quarry-scene/react';

// A server component: the poster is in the HTML, and the statue comes alive in the browser.
export default function Page() {
  return (
    <main>
      <h1>Set in stone</h1>
      <QuarryScene
        src="/statue/scene.glb"
        poster="/statue/poster.webp"
        alt="A cracked marble statue"
        particles="drift,shards"
        style={{ '--quarry-particle-color': '#e8c88a' }}
      />
    </main>
  );
}
