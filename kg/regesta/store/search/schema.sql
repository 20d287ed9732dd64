-- Words are folded in Python, so that the tokenizer has only spaces to split at.

-- The entities and sources that have changed since they were indexed.
CREATE TABLE pending (id TEXT PRIMARY KEY) WITHOUT ROWID;
-- The lexicons by which names were filed.
CREATE TABLE lexicons (code TEXT PRIMARY KEY, version TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE entities (
  row INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  type TEXT NOT NULL,
  mentions INTEGER NOT NULL,
  signatures TEXT NOT NULL,
  paired INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX unpaired ON entities (row) WHERE NOT paired;

CREATE TABLE forms (row INTEGER PRIMARY KEY, entity TEXT NOT NULL, form TEXT NOT NULL);
CREATE INDEX forms_by_entity ON forms (entity);
CREATE VIRTUAL TABLE form_words USING fts5(words, tokenize = 'ascii');

-- Within a block, names stand in order, so that the nearest can be read without the rest.
CREATE TABLE blocks (
  key TEXT, name TEXT, entity TEXT, PRIMARY KEY (key, name, entity)
) WITHOUT ROWID;
CREATE INDEX blocks_by_entity ON blocks (entity);

CREATE TABLE pairs (
  finder TEXT, found TEXT, likeness INTEGER NOT NULL, PRIMARY KEY (finder, found)
) WITHOUT ROWID;
CREATE INDEX pairs_by_found ON pairs (found);

-- A passage with no version is a source's title and reference.
CREATE TABLE passages (
  row INTEGER PRIMARY KEY,
  source TEXT NOT NULL,
  version TEXT,
  start INTEGER NOT NULL,
  content TEXT NOT NULL,
  pages TEXT NOT NULL
);
CREATE INDEX passages_by_source ON passages (source);
CREATE VIRTUAL TABLE passage_words USING fts5(words, tokenize = 'ascii');
