-- The clearest quote is one that the model is sure of, in a sentence that can be read at a glance.
-- Each bar gets its first before any gets a second, and a sentence that is repeated comes last.
WITH quotes AS (
    SELECT id, topic, label, number, probability,
        last - first BETWEEN end - start + 8 AND 160 AS is_short,
        row_number() OVER (
            PARTITION BY topic, label, number, substr(text, first + 1, last - first)
            ORDER BY id
        ) AS copy
    FROM joined WHERE topic IS NOT NULL
), ranked AS (
    SELECT id, topic, number, is_short, row_number() OVER (
        PARTITION BY topic, label, number ORDER BY copy, is_short DESC, probability DESC, id
    ) AS rank FROM quotes
)
SELECT id, topic, number FROM ranked JOIN mentions ON mentions.rowid = id
WHERE rank <= ? ORDER BY rank, is_short DESC, probability DESC, id
