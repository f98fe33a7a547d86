import type { Job } from '../state/job';
import { capitalised } from './widgets';

/** A job's progress with its Cancel button, or why it stopped. */
export function Status({ job }: { job: Job }) {
  const progress = job.progress.value;
  if (progress) {
    return (
      <div class="status busy">
        <span role="status">{capitalised(progress.stage)}…</span>
        <progress aria-label="Progress" value={progress.done || undefined} />
        <button type="button" onClick={() => job.cancel()}>
          Cancel
        </button>
      </div>
    );
  }
  if (!job.failure.value && !job.isCancelled.value) {
    return null;
  }
  return (
    <div class={job.failure.value ? 'status failed' : 'status'}>
      <span role="alert">{job.failure.value || 'Stopped.'}</span>
      {job.isCancelled.value && (
        <button type="button" onClick={() => job.resume()}>
          Start again
        </button>
      )}
      <button type="button" onClick={() => job.clear()}>
        Close
      </button>
    </div>
  );
}
