CREATE TABLE sources (id TEXT PRIMARY KEY, key TEXT, collection TEXT, language TEXT) WITHOUT ROWID;
CREATE INDEX sources_in_order ON sources (key, id);

-- Only entities that something mentions. `shown` is false for the merged and the rejected.
CREATE TABLE entities (
  id TEXT PRIMARY KEY, key TEXT, type TEXT, curation TEXT, named INTEGER, shown INTEGER
) WITHOUT ROWID;
CREATE INDEX entities_in_order ON entities (key, id, shown, type, named, curation);

CREATE TABLE claims (
  id TEXT PRIMARY KEY, kind TEXT, status TEXT, curation TEXT, corroboration TEXT
) WITHOUT ROWID;
CREATE INDEX claims_by_status ON claims (status, id);
CREATE INDEX claims_by_curation ON claims (curation, status, id);
CREATE INDEX claims_by_corroboration ON claims (corroboration, status, id);
CREATE INDEX claims_by_kind ON claims (kind, status, id);
