CREATE TABLE reviews (line, text, cells, value);
CREATE TABLE mentions (review, aspect, label, probability, start, end, first, last);
CREATE TABLE texts (digest PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE topics (aspect PRIMARY KEY, topic);
CREATE TABLE groups (value PRIMARY KEY, number);
CREATE VIEW joined AS
    SELECT mentions.rowid AS id, * FROM mentions JOIN reviews ON reviews.rowid = review
    JOIN groups USING (value) LEFT JOIN topics USING (aspect);
