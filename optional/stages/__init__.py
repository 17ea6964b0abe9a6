"""The scripts of optional/dvc.yaml."""
