const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['open'],
  win32: [`${process.env.SystemRoot}/System32/rundll32.exe`, 'url.dll,FileProtocolHandler'],
};

/** $BROWSER names another program, or "none". A failure is silent: the address is printed too. */
export async function openInBrowser(url: string): Promise<void> {
  const chosen = process.env.BROWSER;
  const [program = 'xdg-open', ...args] = chosen ? [chosen] : (OPENERS[process.platform] ?? []);
  if (program !== 'none') {
    const { spawn } = await import('node:child_process');
    const child = spawn(program, [...args, url], { detached: true, stdio: 'ignore' });
    child.on('error', () => {}).unref();
  }
}
