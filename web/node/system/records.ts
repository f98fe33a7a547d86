// Reads what the command prints when QUARRY_RECORDS is set: see src/cli/terminal.c.
import type { Streams } from './file_calls.js';

const STANDARD_OUTPUT = 1;
const SEPARATOR = '\x1e';

export interface Message {
  /** "note", "warning", "quarry" for the error, "text" for output, or progress as a percentage. */
  label: string;
  text: string;
}

export function recordStreams(hear: (message: Message) => void): Streams {
  const decoders = [new TextDecoder(), new TextDecoder()] as const;
  let pending = '';
  return {
    isTerminal: () => false,
    write(stream, bytes): undefined {
      if (stream === STANDARD_OUTPUT) {
        hear({ label: 'text', text: decoders[0].decode(bytes, { stream: true }) });
        return;
      }
      const parts = (pending + decoders[1].decode(bytes, { stream: true })).split(SEPARATOR);
      pending = parts.length % 2 === 0 ? SEPARATOR + parts.pop() : '';
      for (const record of parts.filter((_, i) => i % 2 === 1)) {
        const end = record.indexOf(': ');
        hear({ label: record.slice(0, end), text: record.slice(end + 2) });
      }
    },
  };
}
