"""How `general` is made: its corpora, its fitting, adapting and scoring, and its model card."""
