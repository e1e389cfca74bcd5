name: Install Proofboard
description: Installs the board's own pinned Proofboard, and what its judges and similarities need.

runs:
  using: composite
  steps:
    - uses: astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1
      with:
        enable-cache: false # A fork's run can read the default branch's caches
    - name: Install Proofboard
      shell: bash
      run: |
        uv venv --python 3.12 "$RUNNER_TEMP/proofboard"
        uv pip install --python "$RUNNER_TEMP/proofboard" --requirements .github/proofboard/requirements.txt
        mkdir -p ~/.local/bin
        ln -sf "$RUNNER_TEMP/proofboard/bin/proofboard" ~/.local/bin/proofboard
    - name: Install WordNet, and a font for Chinese PDFs that embed none
      shell: bash
      run: |
        "$RUNNER_TEMP/proofboard/bin/python" -m nltk.downloader --quiet --exit-on-error wordnet
        sudo apt-get update -qq
        sudo apt-get install -y -qq --no-install-recommends fonts-noto-cjk
