CREATE TABLE texts (digest PRIMARY KEY) WITHOUT ROWID;
-- The two values are those of the columns of `--by`. `doubt` is that of the least sure opinion,
-- or 1 if there is none. `rating` and `top` are as written, and `stars` on the column's scale.
CREATE TABLE reviews (
    id INTEGER PRIMARY KEY, line, is_read, first_value, second_value, doubt, rating, top, stars
);
CREATE TABLE contents (id INTEGER PRIMARY KEY, pickled);
-- `number` counts within the review. `clarity` ranks quotes, and `wording` is the sentence's hash.
CREATE TABLE opinions (
    review, number, label, clarity, wording, aspect, words, is_pointed_at, is_complaint
);
CREATE TABLE placed (opinion INTEGER PRIMARY KEY, theme, cell);
