import { execFile } from 'node:child_process';
import { InputError } from '../input-error';
import { redact } from '../text/secrets';

/** A request that failed, although others may work. */
export class RequestError extends Error {}

export interface Connection {
  readonly context?: string;
  readonly env: NodeJS.ProcessEnv;
  /** Ends every request that is still under way. */
  readonly signal: AbortSignal;
}

/** One GET through the user's kubectl, which brings their kubeconfig and every way of logging in. */
export function get(path: string, { context, env, signal }: Connection): Promise<unknown> {
  const args = [...(context === undefined ? [] : [`--context=${context}`]), 'get', '--raw', path];
  return new Promise((resolve, reject) => {
    const child = execFile(
      'kubectl',
      args,
      { env, signal, killSignal: 'SIGKILL', maxBuffer: 2 ** 28 },
      (error, stdout, stderr) => {
        if (error?.code === 'ENOENT') {
          return reject(
            new InputError(
              'kubectl is not on PATH. doctor reads the cluster through it: install it, or pass a dump with --from.',
            ),
          );
        }
        if (error)
          return reject(
            new RequestError(
              signal.aborted ? 'the time ran out' : redact(stderr.trim().split('\n').at(-1) || error.message),
            ),
          );
        try {
          resolve(JSON.parse(stdout));
        } catch {
          reject(new RequestError('the answer was not JSON'));
        }
      },
    );
    child.stdin?.end(); // A prompt for a password fails at once, instead of waiting unseen.
  });
}
