"""A saved model: a folder of JSON and safetensors files, from which loading runs no code."""

import json
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, PositiveFloat
from safetensors import SafetensorError
from safetensors.numpy import load, save

from sentihop.errors import SentihopError
from sentihop.models.base.model import Model, Weights
from sentihop.models.registry import settings_class
from sentihop.settings import Settings
from sentihop.text.vector_store import Receipt

FORMAT = 1
CONFIG, WEIGHTS, NAMES, TABLE = (
    "config.json",
    "weights.safetensors",
    "names.json",
    "table.safetensors",
)
Document = Literal["transformer.json", "tokenizer.json"]  # an encoder's shape, and its word pieces
REMEDY = "Copy the bundle again, restore it with `dvc checkout`, or train it with `dvc repro`."


class TokenizerSettings(Settings):
    language: str


class ParserReceipt(Settings):
    name: str
    sha256: str


class Config(Settings):
    dataset: str
    variant: str
    task: Literal["aspect", "sentence", "extraction"]
    labels: Annotated[list[str], Field(min_length=2)]
    tokenizer: TokenizerSettings
    vectors: Receipt | None  # null if the model reads no word vectors
    parser: ParserReceipt | None
    temperature: PositiveFloat
    seed: int
    epoch: int


class _Manifest(Config):
    """config.json: the above, with what it takes to read the other files."""

    format: int
    settings: dict[str, Any]
    # The sha256 of each:
    files: dict[Literal["weights.safetensors", "names.json", "table.safetensors", Document], str]
    checksum: str | None = None  # of all the above; whoever edits them on purpose removes it


@dataclass(frozen=True)
class Bundle:
    config: Config
    model: Model
    table: Weights | None = None  # an exported bundle's own copy of the word vectors

    def save(self, folder: Path) -> None:
        files = {WEIGHTS: save(self.model.weights), NAMES: json.dumps(self.model.names).encode()}
        files |= {name: text.encode() for name, text in self.model.documents.items()}
        if self.table:
            files[TABLE] = save(self.table)
        manifest = {
            "format": FORMAT,
            **self.config.model_dump(),
            "settings": self.model.settings.model_dump(),
            "files": {name: sha256(content).hexdigest() for name, content in files.items()},
        }
        manifest["checksum"] = _checksum(manifest)
        files[CONFIG] = json.dumps(manifest, indent=2).encode() + b"\n"
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():  # config.json comes last, and marks it complete
            (folder / name).write_bytes(content)

    @classmethod
    def load(cls, folder: Path) -> Self:
        manifest, file = _read_manifest(folder), str(folder / CONFIG)
        settings = settings_class(manifest.variant).parse(manifest.settings, file, "settings")
        files = {str(name): _read(folder / name, digest) for name, digest in manifest.files.items()}
        try:
            documents = {name: files[name].decode() for name in get_args(Document) if name in files}
            model = Model(settings, load(files[WEIGHTS]), json.loads(files[NAMES]), documents)
            table = load(files[TABLE]) if TABLE in files else None
            classes = len(model.weights["classifier.bias"])
        except (KeyError, ValueError, SafetensorError) as error:
            raise SentihopError(f"{folder} is damaged ({error!r}). {REMEDY}") from None
        if classes != len(manifest.labels):
            raise SentihopError(
                f"{file} has {len(manifest.labels)} labels, but the weights are for {classes}. "
                + REMEDY
            )
        config = Config(**{key: getattr(manifest, key) for key in Config.model_fields})
        return cls(config, model, table)


def _read_manifest(folder: Path) -> _Manifest:
    path = folder / CONFIG
    if not path.is_file():
        raise SentihopError(
            f"{folder} is not a model bundle: it has no {CONFIG}. "
            "Give a folder such as models/restaurant/memnet, which `dvc repro` makes."
        )
    try:
        values = json.loads(path.read_bytes())
        is_newer = values["format"] > FORMAT
    except (ValueError, KeyError, TypeError, RecursionError):
        raise SentihopError(f"{path} is damaged, or is not sentihop's. {REMEDY}") from None
    if is_newer:
        raise SentihopError(
            f"{folder} is a bundle of format {values['format']}, and this sentihop reads formats "
            f"up to {FORMAT}. Upgrade sentihop."
        )
    manifest = _Manifest.parse(values, str(path))
    if manifest.checksum not in (None, _checksum(values)):
        raise SentihopError(f"{path} is damaged: its values do not match its checksum. {REMEDY}")
    return manifest


def _checksum(manifest: dict[str, Any]) -> str:
    values = {key: value for key, value in manifest.items() if key != "checksum"}
    return sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()


def _read(path: Path, digest: str) -> bytes:
    if not path.is_file():
        raise SentihopError(f"{path} is missing. {REMEDY}")
    content = path.read_bytes()
    if sha256(content).hexdigest() != digest:
        raise SentihopError(f"{path} is damaged: its sha256 is not the one in {CONFIG}. {REMEDY}")
    return content
