"""A transformer of a few thousand random weights, saved as a pretrained one is."""

import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors, trainers
from transformers import AutoConfig, AutoModel, PreTrainedTokenizerFast

SPECIAL = ["<s>", "<pad>", "</s>"]
WORDS = "The the food staff screen was is good bad great slow not and but very"
SIZES = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
USUAL = {"intermediate_size": 32, "max_position_embeddings": 66}
ARCHITECTURES = {
    "roberta": USUAL,
    "bert": USUAL,
    "xlm-roberta": USUAL,
    "mpnet": USUAL,
    "albert": USUAL | {"embedding_size": 8},
    "electra": USUAL | {"embedding_size": 8},
    "distilbert": {"hidden_dim": 32, "max_position_embeddings": 66},
    "modernbert": USUAL | {f"{name}_token_id": 1 for name in ("pad", "bos", "eos", "cls", "sep")},
    "xlnet": {"d_inner": 32, "d_head": 8},
    # DeBERTa-v3. Its class declares neither of the last three keys.
    "deberta-v2": USUAL
    | {"relative_attention": True, "pos_att_type": "p2c|c2p", "position_biased_input": False}
    | {"position_buckets": 8, "share_att_key": True, "norm_rel_ebd": "layer_norm"},
}


def save_tiny_encoder(folder, architecture="roberta", **changes):
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(
        special_tokens=SPECIAL, initial_alphabet=alphabet, show_progress=False
    )
    tokenizer.train_from_iterator([WORDS], trainer)
    tokenizer.post_processor = processors.RobertaProcessing(
        ("</s>", 2), ("<s>", 0), add_prefix_space=False
    )
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="<pad>").save_pretrained(folder)
    shape = SIZES | ARCHITECTURES.get(architecture, {}) | {"vocab_size": tokenizer.get_vocab_size()}
    config = AutoConfig.for_model(architecture, **shape | changes, initializer_range=0.2)
    torch.manual_seed(0)
    AutoModel.from_config(config).save_pretrained(folder)
    return folder
