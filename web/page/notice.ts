// What a generated page says of its picture. page.css shows only the controls that then work.

export function showNotice(text: string): void {
  const notice = document.getElementById('notice');
  if (notice) {
    notice.textContent = text;
    notice.hidden = !text;
  }
}

function setState(state: 'live' | 'still'): void {
  for (const name of ['loading', 'live', 'still']) {
    document.documentElement.toggleAttribute(`data-${name}`, name === state);
  }
}

export function showLive(): void {
  setState('live');
  showNotice('');
}

export function showStill(reason: string): void {
  setState('still');
  showNotice(`This is a still picture: ${reason}`);
}
