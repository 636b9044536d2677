"""Turns sentences into vectors, with a small model that runs on this machine. It is an optional extra."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from workings.errors import WorkingsError

Vectors: TypeAlias = NDArray[np.float32]
# Gives a row of length 1 for each text.
Embed: TypeAlias = Callable[[Sequence[str]], Vectors]

TESTED_MODEL = "Xenova/all-MiniLM-L6-v2"
_TOKENIZER, _NETWORK = "tokenizer.json", "onnx/model.onnx"
_MOST_TOKENS = 256


class SentenceModel:
    """`source` is a folder, or else a name on the Hugging Face hub, which is downloaded once."""

    def __init__(self, source: str) -> None:
        try:
            import onnxruntime
            from tokenizers import Tokenizer, Truncation

            tokenizer, network = (_fetch(source, name) for name in (_TOKENIZER, _NETWORK))
        except ImportError as error:
            raise WorkingsError(
                f"Suggested marks need {error.name}. Install the `suggestions` extra, "
                "with `pip install '.[suggestions]'` in the project's folder."
            ) from None
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # The other cores are left for students' work.
        options.intra_op_num_threads = 1
        try:
            settings = Tokenizer.from_file(tokenizer)
            settings.padding, settings.truncation = None, Truncation(max_length=_MOST_TOKENS)
            self._tokenizer = settings.compile()
            self._session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
            self(["A trial."])
        # Neither library's errors have a narrower class in common.
        except Exception as error:
            raise WorkingsError(
                f"{source} cannot be run as a sentence-embedding model. Try {TESTED_MODEL}. It said: {error}"
            ) from None

    def __call__(self, texts: Sequence[str]) -> Vectors:
        return np.array([self._vector(text) for text in texts], np.float32)

    def _vector(self, text: str) -> Vectors:
        tokens = self._tokenizer.encode(text)
        known = {
            "input_ids": tokens.ids,
            "attention_mask": tokens.attention_mask,
            "token_type_ids": tokens.type_ids,
        }
        inputs = {each.name: np.array([known[each.name]], np.int64) for each in self._session.get_inputs()}
        [by_token] = self._session.run(None, inputs)[0]
        mean: Vectors = by_token.mean(axis=0)
        return mean / np.float32(np.sqrt(mean @ mean))


def _fetch(source: str, name: str) -> str:
    if (folder := Path(source).expanduser()).is_dir():
        if not (folder / name).is_file():
            raise WorkingsError(
                f"{folder} has no {name}. A model's folder holds {_TOKENIZER} and {_NETWORK}."
            )
        return str(folder / name)
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(source, name)
        return cached if isinstance(cached, str) else hf_hub_download(source, name)
    # Which class a failed connection has depends on the hub client's version.
    except Exception as error:
        raise WorkingsError(
            f"{source} is not a folder, and the Hugging Face hub gave no {name} for it "
            f"({type(error).__name__}). Check the name and the connection. {TESTED_MODEL} is known to work."
        ) from None
