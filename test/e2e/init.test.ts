import { join } from 'node:path';
import { cli } from '../support/cli';
import { folderWith } from '../support/files';
import { exec } from './support/programs';

test("the starter's workflow passes actionlint", async () => {
  const folder = folderWith();
  await cli(['init', folder]);
  expect(exec('actionlint', [join(folder, '.github/workflows/storage.yml')])).toEqual({
    status: 0,
    stdout: '',
    stderr: '',
  });
});
