"""The loop, with its seeds, sweeps and workers, and the writing of a bundle."""
