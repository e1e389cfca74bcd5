name: Install Proofboard
description: Installs the board's own pinned Proofboard, and what its judges and similarities need.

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
    - name: Install WordNet, and a font for Chinese PDFs that embed none
      shell: bash
      run: |
        python -c 'import nltk; nltk.download("wordnet", quiet=True, raise_on_error=True)'
        sudo apt-get update -qq
        sudo apt-get install -y -qq --no-install-recommends fonts-noto-cjk
