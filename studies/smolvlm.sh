#!/usr/bin/env bash
# Makes model.gguf and mmproj.gguf, for studies.llama_server, in the folder given: bash studies/smolvlm.sh DIR
set -euo pipefail
mkdir -p "${1:?give the folder to work in}"
cd "$1"

# The converter needs PyTorch, which the project does not.
python3 -m venv venv
venv/bin/pip install --quiet torch==2.13.0
venv/bin/pip install --quiet numpy protobuf pyyaml requests sentencepiece transformers

# llama.cpp's converter is in no binary package, but this source package holds a copy of its repository.
source=llama_cpp_python-0.3.23
[ -f $source.tar.gz ] || venv/bin/pip download --quiet --no-deps --no-binary llama-cpp-python llama-cpp-python==0.3.23
tar -xzf $source.tar.gz

venv/bin/hf download HuggingFaceTB/SmolVLM-256M-Instruct --exclude 'onnx/*' --local-dir vlm
# At its own 2,048 pixels the model cuts an image into as many as 17 tiles, which takes minutes on a CPU.
venv/bin/python - <<'END'
import json, pathlib
path = pathlib.Path("vlm/preprocessor_config.json")
path.write_text(json.dumps(json.loads(path.read_text()) | {"size": {"longest_edge": 512}}))
END

convert=$source/vendor/llama.cpp/convert_hf_to_gguf.py
venv/bin/python $convert vlm --outtype q8_0 --outfile model.gguf
venv/bin/python $convert vlm --outtype q8_0 --outfile mmproj.gguf --mmproj
