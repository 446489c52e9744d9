import { InputError } from '../../text/input-error';

/**
 * The workflow of the project at `path` in its repository, by its name from the project's folder. GitHub reads
 * workflows only at the top of a repository, where several projects need a file each.
 */
export function workflowFile(path: string): Record<string, string> {
  if (path.includes('${{'))
    throw new InputError(`${path}: GitHub would read this name as an expression. Choose a folder without "\${{".`);
  const folders = path.split('/').filter(Boolean);
  const name = path ? ['cdk8s', ...folders].join('.').replace(/[^\p{L}\p{N}_.]+/gu, '-') : 'storage';
  return { [`${'../'.repeat(folders.length)}.github/workflows/${name}.yml`]: workflow(name, path) };
}

function workflow(name: string, path: string): string {
  const folder = path && `\n    defaults:\n      run:\n        working-directory: ${JSON.stringify(path)}`;
  const lockFile = path && `\n          cache-dependency-path: ${JSON.stringify(`${path}/package-lock.json`)}`;
  return `name: ${name}

on:
  pull_request:
  push:
    branches: [main, master]

permissions:
  contents: read
  pull-requests: write

jobs:
  review:
    runs-on: ubuntu-latest${folder}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm${lockFile}
      - run: npm ci

      - name: dist/ is current
        run: |
          npm run synth
          if [ -n "$(git status --porcelain -- dist)" ]; then
            git status --short -- dist
            echo "::error::dist/ is stale. Run 'npm run synth' and commit the result."
            exit 1
          fi

      - run: npm test
      - run: npx cdk8s-storage check --fleet dist --format github

      - name: What this change will do
        if: \${{ !cancelled() && github.event_name == 'pull_request' }}
        env:
          BASE: \${{ github.event.pull_request.base.sha }}
          NUMBER: \${{ github.event.pull_request.number }}
          MARK: <!-- ${name} -->
          GH_TOKEN: \${{ github.token }}
        run: |
          report="$RUNNER_TEMP/storage-diff.md"
          status=0
          npx cdk8s-storage diff --fleet "$BASE" dist --format markdown > "$report" || status=$?
          cat "$report" >> "$GITHUB_STEP_SUMMARY"
          # Every workflow comments as the same user, so a mark tells which comment is this one's to update.
          printf '\\n%s\\n' "$MARK" >> "$report"
          issues="repos/$GITHUB_REPOSITORY/issues"
          own='.[] | select(.user.login == "github-actions[bot]" and (.body | contains(env.MARK))) | .id'
          id=$(gh api --paginate "$issues/$NUMBER/comments" --jq "$own" | tail -n 1)
          target=("$issues/$NUMBER/comments")
          if [ -n "$id" ]; then target=(--method PATCH "$issues/comments/$id"); fi
          # A pull request from a fork may not comment, and has the job summary instead.
          gh api --silent "\${target[@]}" --field "body=@$report" || true
          exit "$status"
`;
}
