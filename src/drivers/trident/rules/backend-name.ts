import { quoted } from '../../../text/phrases';
import { guessedName } from '../backend/naming';
import { backendRule } from './backend-rule';

export const guessedBackendName = backendRule(
  {
    id: 'trident/guessed-backend-name',
    severity: 'error',
    symptom: 'Trident has two backends for one SVM, and edits in Git never reach the one that holds the volumes.',
    cause: 'The backend was imported from a JSON without backendName, and still has the name that stood in for it.',
    fix: 'Set backendName to what "tridentctl get backend" shows.',
    source: 'NetApp/trident: core/orchestrator_core.go (addBackend)',
  },
  function* (backend) {
    if (backend.name !== guessedName(backend)) return;
    yield {
      path: ['backendName'],
      message: `backendName is ${quoted(backend.name)}, which stands in for a name that only the cluster knows. Trident binds by name, so it would make a second backend beside the one that holds the volumes.`,
      fix: 'set backendName to what "tridentctl get backend" shows, or to a name of your own if the backend is new.',
    };
  },
);
