CREATE TABLE texts (digest PRIMARY KEY) WITHOUT ROWID;
-- The two values are those of the columns of `--by`. `doubt` is that of the least sure opinion.
CREATE TABLE reviews (id INTEGER PRIMARY KEY, is_read, stars, first_value, second_value, doubt);
CREATE TABLE contents (id INTEGER PRIMARY KEY, pickled);
-- `number` counts within the review. `clarity` ranks quotes, and `wording` is the sentence's hash.
CREATE TABLE opinions (
    review, number, label, clarity, wording, aspect, words, is_pointed_at, is_complaint
);
CREATE TABLE placed (opinion INTEGER PRIMARY KEY, theme, cell);
