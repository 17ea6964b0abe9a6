"""What the explorer shows in its tests, and how they read its page."""

from dataclasses import replace

from sentihop.report import tables
from sentihop.scoring.scores import RowScores, Scores, Slice
from tests.report.synthetic import corpus, example, results, run

HOSTILE = "🙂 </script><script>document.title='run'</script> <img src=x> pie"
EXAMPLES = [
    example("not good tea", "tea", "<b>bad</b>"),
    example(HOSTILE, "pie", "good"),
    example("good jam", "jam", "good"),
]
SVG = b'<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"/>'
FILLER = "Filler.\n\n" * 60
ROWS = [
    RowScores.model_construct(dataset="shop", study="headline", name=v, variant=v, **fields)
    for v in ("svm", "encoder")
    for fields in [{"accuracy": 1, "seeds": 1, "hops": None}]
]
NEGATIONS = [
    Slice.model_construct(dataset="shop", variant=v, name="negation", examples=1, accuracy=score)
    for v, score in {"svm": 2, "encoder": 4}.items()
]
SCORES = Scores.model_construct(rows=ROWS, slices=NEGATIONS)
REPORT = f"""[to the claims](#the-papers-claims-46) [to the second](#résumé-1)
[errors](#errors) [to the examples](#examples) [gone](#gone) [runs.csv](runs.csv) [tables](latex)
[paper](https://example.org/paper)

![speeds](timing.svg)

| Dataset | Model | {" | ".join("ABCDEFGH")} |
| - | - | {"--: |" * 8}
| shop | first | {"1234.5678 |" * 8}
| shop | second | {"8765.4321 |" * 8}

| a |
| - |
| <i>1</i> |

![a figure](figures/a%20b.svg)

## Résumé
## Examples
{FILLER}
## The papers’ `claims`: 4.6
{FILLER}
## Résumé

### Slices of shop

{tables.slices(SCORES, "shop", browsable=["svm"])}

{FILLER}"""
TEAS = [
    example("the steak came instead", "steak", "good"),
    example("Tea, and more tea!", "Tea", "good"),
    example("green tea with the cake", "cake", "good"),
    example("I don’t like the cafe\u0301 (yet)", "cafe\u0301", "good"),
    example("I don't drink it at teatime", "it", "good"),
    example("绿茶很好", "茶", "good"),
    example("our team can’t brew teas", "teas", "good"),
    example("its dishes can hold the chef's berries at l'hôtel", "dishes", "good"),
]


def datasets():
    attention = [[0.25, 0.75, 0, 0.9949, 0.0051, 0], [0.2] * 5, [1, 0]]
    runs = [
        run(EXAMPLES, "svm", 0.9, test_predictions=[0, 0, 1]),
        run(EXAMPLES, "memnet", 0.6, seed=1, test_predictions=[0, 0, 0]),  # not the bundled one
        run(EXAMPLES, "memnet", 0.6, test_predictions=[1, 1, 1], test_attention=attention),
    ]
    films = corpus(45, aspects=False)
    many = results(films, [run(films, "cnn", 0.8)])
    teas = results(TEAS, [run(TEAS, "svm", 1.0)])
    return [results(EXAMPLES, runs), replace(many, name="films"), replace(teas, name="teas")]


def aspects(page):
    return page.locator("#examples mark.aspect").all_text_contents()


def search(page, words):
    """What is marked as a match, in each example that is found."""
    page.get_by_label("Search for words").fill(words)
    hits = "items => items.map(i => [...i.querySelectorAll('.hit')].map(hit => hit.textContent))"
    return page.locator("#examples > li").evaluate_all(hits)
