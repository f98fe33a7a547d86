import { QuarryScene } from 'quarry-scene/react';
import { useState } from 'react';

export default function Statue() {
  const [paused, setPaused] = useState(false);
  return (
    <div>
      <QuarryScene
        src="/statue/scene.glb"
        poster="/statue/poster.webp"
        alt="A cracked marble statue"
        paused={paused}
      />
      <button type="button" aria-pressed={paused} onClick={() => setPaused(!paused)}>
        Pause
      </button>
    </div>
  );
}
