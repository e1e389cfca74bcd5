# Scores whatever lacks a result, commits to the results branch, and deploys the site.
# Trusts the default branch: a merge is the approval. The site is built with no secret, so it cannot hold sealed gold.
name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions: {}

# One run at a time. Each takes the branch as it is by then, so it also does the work of any that GitHub has dropped.
concurrency:
  group: publish

jobs:
  plan:
    name: Count the calls
    runs-on: ubuntu-24.04
    environment: publishing
    permissions:
      contents: write # The results branch
      pull-requests: read # Who sent each entry, and when
    outputs:
      shards: ${{ steps.plan.outputs.shards }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.repository.default_branch }}
          fetch-depth: 0
          persist-credentials: false
      - uses: ./.github/actions/install
      - id: plan
        run: proofboard github plan
        env:
          GITHUB_TOKEN: ${{ github.token }}
          PROOFBOARD_KEY: ${{ secrets.PROOFBOARD_KEY }}

  shard:
    name: Judge share ${{ matrix.shard }}
    needs: plan
    if: needs.plan.outputs.shards != '[]'
    runs-on: ubuntu-24.04
    environment: publishing
    permissions:
      contents: write # The results branch
    strategy:
      fail-fast: false
      matrix:
        shard: ${{ fromJSON(needs.plan.outputs.shards) }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.repository.default_branch }}
          fetch-depth: 0
          persist-credentials: false
      - uses: ./.github/actions/install
        with:
          draws-pages: "true"
      - run: proofboard score --shard "$SHARD"
        timeout-minutes: 330 # Leaves the next step its time
        env:
          SHARD: ${{ matrix.shard }}
          PROOFBOARD_KEY: ${{ secrets.PROOFBOARD_KEY }}
          JUDGE_API_KEY: ${{ secrets.JUDGE_API_KEY }}
      - name: Keep what was paid for
        if: always()
        run: proofboard results push
        env:
          GITHUB_TOKEN: ${{ github.token }}

  score:
    name: Score and build
    needs: [plan, shard]
    if: ${{ !cancelled() && needs.plan.result == 'success' }}
    runs-on: ubuntu-24.04
    environment: publishing
    permissions:
      contents: write # The results branch
      pull-requests: read # Who sent each entry, and when
    outputs:
      complete: ${{ steps.publish.outputs.complete }}
      build: ${{ steps.build.outputs.id }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.repository.default_branch }}
          fetch-depth: 0
          persist-credentials: false
      - uses: ./.github/actions/install
        with:
          draws-pages: "true"
      - id: publish
        run: proofboard github publish
        timeout-minutes: 320 # Leaves the next steps their time
        env:
          GITHUB_TOKEN: ${{ github.token }}
          PROOFBOARD_KEY: ${{ secrets.PROOFBOARD_KEY }}
          JUDGE_API_KEY: ${{ secrets.JUDGE_API_KEY }}
      - name: Keep what was paid for
        if: failure() || cancelled()
        run: proofboard results push
        env:
          GITHUB_TOKEN: ${{ github.token }}
      - run: proofboard build
      - id: build
        run: echo "id=$(cat _site/build-id.txt)" >> "$GITHUB_OUTPUT"
      - uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        with:
          path: _site

  deploy:
    name: Deploy
    needs: score
    if: ${{ !cancelled() && needs.score.result == 'success' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    permissions:
      pages: write # The site
      id-token: write # Pages asks where a deployment comes from
    steps:
      - id: deploy
        uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0
      # Pages names a deployment by its commit, and may keep the old site when one commit is deployed again.
      - name: See that the live site is this build
        run: |
          for attempt in $(seq 40); do
            : > "$RUNNER_TEMP/live"
            place="$(curl --silent --location --max-time 15 --output "$RUNNER_TEMP/live" \
              --write-out '%{url_effective}' "${SITE%/}/build-id.txt?$BUILD-$attempt" || true)"
            if grep --quiet --line-regexp "$BUILD" "$RUNNER_TEMP/live"; then exit 0; fi
            if [[ "$place" == "$GITHUB_SERVER_URL/login"* ]]; then echo "A private site cannot be read." && exit 0; fi
            sleep 15
          done
          echo "$SITE does not serve the build $BUILD. Deploy it under a new commit:"
          echo "git commit --allow-empty -m Republish"
          echo "git push"
          exit 1
        env:
          SITE: ${{ steps.deploy.outputs.page_url }}
          BUILD: ${{ needs.score.outputs.build }}
      - name: Fail if an entry still waits for its judge
        if: needs.score.outputs.complete != 'true'
        run: echo "The site is published, but not every entry is scored. The job before this one says why." && exit 1
