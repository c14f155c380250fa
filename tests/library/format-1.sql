-- A library of format 1, as its release wrote it, with the vectors of a model that is gone.
PRAGMA journal_mode = WAL;
PRAGMA user_version = 1;
PRAGMA application_id = 1098083191;
CREATE TABLE state (encoder TEXT, revision TEXT NOT NULL);
CREATE TABLE documents (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, title TEXT NOT NULL, url TEXT,
    date TEXT, source TEXT, study_type TEXT, retracted INTEGER NOT NULL, credit TEXT,
    digest TEXT NOT NULL);
CREATE INDEX documents_by_digest ON documents (digest);
CREATE INDEX documents_by_source ON documents (source);
CREATE TABLE passages (
    number INTEGER PRIMARY KEY, document INTEGER NOT NULL REFERENCES documents,
    language TEXT NOT NULL, vector BLOB, blocks TEXT NOT NULL);
CREATE INDEX passages_by_document ON passages (document);
CREATE INDEX passages_by_language ON passages (language);
CREATE INDEX passages_without_vector ON passages (number)
    WHERE vector IS NULL AND language != 'other';
CREATE VIRTUAL TABLE terms USING fts5 (
    heading, body, tokenize = "ascii tokenchars '_'");
CREATE VIRTUAL TABLE term_counts USING fts5vocab (terms, row);
INSERT INTO state VALUES ('a-former-model', 'f1');
INSERT INTO documents VALUES (1, 'gout', 'Gout', NULL, NULL, NULL, NULL, 0, NULL, '185c4727779cdca0ce9e3c6437dc590d9153a9701a4394212bc5f30eb51f82f7');
INSERT INTO documents VALUES (2, 'trial', 'A trial', 'https://example.org/trial', '2019-03', '/papers/trial.pdf', 'Clinical trial', 1, 'Courtesy of nobody', '1bc0432062da4991222c4698cb65a08a4fafbc052383c7bb59f6c7b5a87cf3a7');
INSERT INTO documents VALUES (3, 'headache', '头痛', NULL, NULL, NULL, NULL, 0, NULL, '1207d65ac155a304228af6a77d29a65f91f5092b6e893be90e6c131cd7324bc9');
INSERT INTO passages VALUES (1, 1, 'en', X'003C0000', '[["Gout inflames the big toe.", null, null, true]]');
INSERT INTO passages VALUES (2, 2, 'en', X'003C0000', '[["Vitamin C did not prevent colds.", "Results", 3, true]]');
INSERT INTO passages VALUES (3, 3, 'zh', X'003C0000', '[["睡眠不足常常引起头痛。", null, null, true]]');
INSERT INTO terms (rowid, heading, body) VALUES (1, 'gout', 'gout inflam big toe');
INSERT INTO terms (rowid, heading, body) VALUES (2, 'trial result', 'vitamin c vitamin_c prevent cold');
INSERT INTO terms (rowid, heading, body) VALUES (3, '头 痛 头痛', '睡 眠 不 足 常 常 引 起 头 痛 睡眠 眠不 不足 足常 常常 常引 引起 起头 头痛');
