-- One row. Each restore gives it a new value, so a button from before the restore can be told apart.
CREATE TABLE epoch (value INTEGER NOT NULL);
INSERT INTO epoch VALUES (0);
