name: Install Proofboard
description: Installs the board's own pinned Proofboard, and what its judges and similarities need.

inputs:
  draws-pages:
    description: Whether the job draws the pages of documents, for a judge or the site
    default: "false"

runs:
  using: composite
  steps:
    - uses: astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1
      with:
        version: "0.14.0"
        python-version: "3.12"
        activate-environment: true # Puts it on the PATH of every later step
        venv-path: ${{ runner.temp }}/proofboard
        enable-cache: false # A fork's run can read the default branch's caches
    - name: Install Proofboard
      shell: bash
      run: uv pip install --requirements .github/proofboard/requirements.txt
    - id: needs
      name: See what the benchmarks need
      continue-on-error: true # The job's own command says what is wrong with the board
      shell: bash
      run: proofboard github needs ${FONTS:+--fonts} >> "$GITHUB_OUTPUT"
      env:
        FONTS: ${{ inputs.draws-pages == 'true' && 'yes' || '' }}
    - name: Install WordNet
      if: steps.needs.outputs.wordnet != 'false'
      continue-on-error: true # Without it nothing that needs it is scored, and a pull request is told so
      shell: bash
      run: python -c 'import nltk; nltk.download("wordnet", quiet=True, raise_on_error=True)'
    - name: Install a font for Chinese, Japanese and Korean PDFs that embed none
      if: inputs.draws-pages == 'true' && steps.needs.outputs.fonts != 'false'
      shell: bash
      run: |
        sudo apt-get update -qq
        sudo apt-get install -y -qq --no-install-recommends fonts-noto-cjk
