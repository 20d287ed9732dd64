CREATE TABLE sources (id TEXT PRIMARY KEY, key TEXT, collection TEXT, language TEXT) WITHOUT ROWID;
CREATE INDEX sources_in_order ON sources (key, id);

-- Only entities that something mentions. `shown` is false for the merged and the rejected.
CREATE TABLE entities (
  id TEXT PRIMARY KEY, key TEXT, type TEXT, curation TEXT, named INTEGER, shown INTEGER,
  mentions INTEGER
) WITHOUT ROWID;
CREATE INDEX entities_in_order ON entities (key, id, shown, type, named, curation);
CREATE INDEX entities_by_mentions ON entities (mentions DESC, key, id, shown, type, named, curation);

-- `chained` is true for a claim that does not rest directly on a passage or a record.
CREATE TABLE claims (
  id TEXT PRIMARY KEY, kind TEXT, status TEXT, curation TEXT, corroboration TEXT, chained INTEGER
) WITHOUT ROWID;
CREATE INDEX claims_by_status ON claims (status, id);
CREATE INDEX claims_by_curation ON claims (curation, status, id);
CREATE INDEX claims_by_corroboration ON claims (corroboration, status, id);
CREATE INDEX claims_by_kind ON claims (kind, status, id);
CREATE INDEX claims_by_chaining ON claims (chained, status, id);

-- How many rows there are of each sort, since counting them would read the whole list.
CREATE TABLE entities_counted (
  type TEXT, curation TEXT, named INTEGER, shown INTEGER, n INTEGER,
  PRIMARY KEY (type, curation, named, shown)
) WITHOUT ROWID;
CREATE TRIGGER entity_in AFTER INSERT ON entities BEGIN
  INSERT INTO entities_counted VALUES (new.type, new.curation, new.named, new.shown, 1)
  ON CONFLICT (type, curation, named, shown) DO UPDATE SET n = n + 1;
END;
CREATE TRIGGER entity_out AFTER DELETE ON entities BEGIN
  UPDATE entities_counted SET n = n - 1
  WHERE (type, curation, named, shown) = (old.type, old.curation, old.named, old.shown);
END;

CREATE TABLE claims_counted (
  kind TEXT, status TEXT, curation TEXT, corroboration TEXT, chained INTEGER, n INTEGER,
  PRIMARY KEY (kind, status, curation, corroboration, chained)
) WITHOUT ROWID;
CREATE TRIGGER claim_in AFTER INSERT ON claims BEGIN
  INSERT INTO claims_counted
  VALUES (new.kind, new.status, new.curation, new.corroboration, new.chained, 1)
  ON CONFLICT (kind, status, curation, corroboration, chained) DO UPDATE SET n = n + 1;
END;
CREATE TRIGGER claim_out AFTER DELETE ON claims BEGIN
  UPDATE claims_counted SET n = n - 1
  WHERE (kind, status, curation, corroboration, chained)
    = (old.kind, old.status, old.curation, old.corroboration, old.chained);
END;
