#!/usr/bin/env bash
# Runs a command with llama-server and ollama on PATH, and KOSMO_LIVE_MODEL naming a small model:
# a GGUF file, or a folder of safetensors. What it has to fetch stays in the cache folder.
set -euo pipefail

cache=${KOSMO_LIVE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/kosmo-live}
hub=${HF_ENDPOINT:-https://huggingface.co}
weights='config.json generation_config.json special_tokens_map.json tokenizer.json tokenizer_config.json model.safetensors'

# provide PROGRAM PACKAGE. Each server has an environment of its own: they need different builds of ggml.
provide() {
	local prefix=$cache/envs/$1 installer
	if command -v "$1" >/dev/null; then return; fi
	if [[ ! -e $prefix.installed ]]; then
		if ! installer=$(type -P micromamba || type -P mamba || type -P conda); then
			echo "The live tests need $1. Put it on PATH, or install micromamba, mamba or conda to have it fetched." >&2
			exit 1
		fi
		echo "Installing $2 from conda-forge into $prefix"
		rm -rf "$prefix"
		"$installer" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$2"
		touch "$prefix.installed"
	fi
	mkdir -p "$cache/bin"
	printf '#!/usr/bin/env bash\nexec %q "$@"\n' "$prefix/bin/$1" >"$cache/bin/$1"
	chmod +x "$cache/bin/$1"
}

# fetch REPOSITORY FILE... prints the folder that holds the files.
fetch() {
	local repository=$1 folder=$cache/models/$1 file
	shift
	for file; do
		if [[ -e $folder/$file ]]; then continue; fi
		echo "Fetching $repository/$file" >&2
		curl --fail --location --silent --show-error --create-dirs --retry 2 --connect-timeout 20 --speed-time 120 \
			--output "$folder/$file.part" "$hub/$repository/resolve/main/$file" || return
		mv "$folder/$file.part" "$folder/$file"
	done
	echo "$folder"
}

# shellcheck disable=SC2086 # $weights is a list
model() {
	local folder
	if folder=$(fetch Qwen/Qwen3-0.6B-GGUF Qwen3-0.6B-Q8_0.gguf); then
		echo "$folder/Qwen3-0.6B-Q8_0.gguf"
	else
		fetch HuggingFaceTB/SmolLM2-360M-Instruct $weights || fetch HuggingFaceTB/SmolLM2-135M-Instruct $weights
	fi
}

if ! command -v curl >/dev/null; then
	echo 'The live tests need curl.' >&2
	exit 1
fi
if ! KOSMO_LIVE_MODEL=${KOSMO_LIVE_MODEL:-$(model)}; then
	cat >&2 <<-END

		************************************************************************
		WARNING: NO MODEL COULD BE FETCHED FROM $hub
		THE LIVE TESTS DID NOT RUN. Nothing was checked against a real server.
		Set KOSMO_LIVE_MODEL to a GGUF file to run them without the hub.
		************************************************************************

	END
	exit 0
fi
provide llama-server 'llama.cpp=*=cpu*'
provide ollama 'ollama=*=cpu*'
export KOSMO_LIVE_MODEL PATH=$PATH:$cache/bin
exec "$@"
