-- A review that does not count has no number.
CREATE TABLE reviews (number UNIQUE, pickled);
-- `number` counts within the review. `clarity` ranks quotes, and `wording` is the sentence's hash.
CREATE TABLE opinions (review, number, label, clarity, wording, {topic});
-- `problem` is a number that no two themes share, and null but for complaints. `request` is a name.
CREATE TABLE placed (opinion INTEGER PRIMARY KEY, theme, cell, problem, typicality, request);
-- A review counts once in a theme under each label. The theme -1 stands for any theme.
CREATE VIEW marks AS
    SELECT theme, cell, label, review FROM opinions JOIN placed ON opinion = opinions.rowid
    UNION SELECT -1, cell, label, review FROM opinions JOIN placed ON opinion = opinions.rowid;
