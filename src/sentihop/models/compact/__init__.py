"""Our own model: a small network that knows where the aspect is, averaged with the SVM."""

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from sentihop.models.base.family import Family, Variant
from sentihop.models.base.schedule import Probability, Share, Steps, Stopping


class CompactSettings(Stopping, Steps):
    svm_share: Share  # of the vote: 0 is the network alone, and 1 the SVM alone
    svm_cost: PositiveFloat
    cues: bool  # whether the network is told word scores, negation and clauses
    joined: Share  # of the dataset's examples that get another sentence beside them
    reworded: NonNegativeFloat = 0  # reworded examples in each epoch, for each of the dataset's own
    extra_examples: NonNegativeInt  # drawn from the extra data in each epoch
    hidden_size: PositiveInt
    dropout: Probability  # of the word vectors' dimensions


FAMILY = Family(
    name="compact",
    settings=CompactSettings,
    variants={"compact": Variant("Compact")},
    about="*Compact* averages a small network with the SVM.",
    reads_extra_data=lambda settings: settings.extra_examples > 0 and settings.svm_share < 1,
    carries_extractor=True,
    attention_row="head",
    ablations={
        "compact_without_svm": Variant("Without the SVM", {"svm_share": 0.0}),
        "compact_without_network": Variant("Without the network", {"svm_share": 1.0}),
        "compact_without_extra_data": Variant("Without extra data", {"extra_examples": 0}),
        "compact_without_joined": Variant("Without joined sentences", {"joined": 0.0}),
        "compact_without_reworded": Variant("Without reworded sentences", {"reworded": 0.0}),
        "compact_without_cues": Variant(
            "Without word scores, negation and clauses", {"cues": False}
        ),
    },
)
