# Copy to .github/workflows/review.yml, and set the repository variable CODELORE_SOURCE to the git or tarball address
# that you install Codelore from.
name: Review

on: pull_request

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: review-${{ github.ref }}
  cancel-in-progress: true

jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          # People, reverts and forgotten files come from the whole history.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      # Away from the checkout, so that a pull request's .npmrc has no say.
      - run: npm install --global "${SOURCE:?set the variable CODELORE_SOURCE}"
        working-directory: ${{ runner.temp }}
        env:
          SOURCE: ${{ vars.CODELORE_SOURCE }}
      - run: |
          codelore review --base "origin/$GITHUB_BASE_REF" --markdown > "$RUNNER_TEMP/review.md"
          cat "$RUNNER_TEMP/review.md" >> "$GITHUB_STEP_SUMMARY"
        env:
          CODELORE_NO_DAEMON: 1
      # A fork's token cannot comment, so its report is in the job summary alone.
      - if: github.event.pull_request.head.repo.full_name == github.repository
        run: gh pr comment "$NUMBER" --body-file "$RUNNER_TEMP/review.md" --edit-last --create-if-none
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
