"""A saved model: a folder of JSON and safetensors files, from which loading runs no code."""
