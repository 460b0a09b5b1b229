/** Entry n takes a database from `user_version` n to n + 1. Add entries; never edit one that has been released. */
export const MIGRATIONS: readonly string[] = [
  `CREATE TABLE reference_files (
     url TEXT PRIMARY KEY,
     text TEXT NOT NULL,
     etag TEXT,
     fetched_at TEXT NOT NULL
   ) STRICT;
   CREATE TABLE last_status (
     id INTEGER PRIMARY KEY CHECK (id = 1),
     checked_at TEXT NOT NULL,
     report_json TEXT NOT NULL
   ) STRICT;`,

  `CREATE TABLE events (
     id INTEGER PRIMARY KEY,
     key TEXT NOT NULL UNIQUE,
     time_ms INTEGER NOT NULL,
     kind TEXT NOT NULL,
     subject TEXT NOT NULL,
     title TEXT NOT NULL,
     detail TEXT NOT NULL,
     state TEXT NOT NULL,
     version TEXT,
     routine INTEGER NOT NULL
   ) STRICT;
   CREATE INDEX events_by_time ON events (time_ms);
   CREATE INDEX events_notable ON events (time_ms) WHERE routine = 0;
   CREATE INDEX events_by_kind ON events (kind, time_ms);
   CREATE INDEX events_by_subject ON events (subject, time_ms) WHERE version IS NOT NULL;
   CREATE TABLE seen_checks (
     id TEXT PRIMARY KEY,
     state TEXT NOT NULL,
     installed TEXT
   ) STRICT;
   CREATE TABLE xprotect_releases (
     version TEXT PRIMARY KEY,
     released_at TEXT NOT NULL
   ) STRICT;
   CREATE TABLE actions (
     id TEXT PRIMARY KEY,
     name TEXT NOT NULL,
     started_at TEXT NOT NULL,
     pid INTEGER NOT NULL,
     intent_json TEXT NOT NULL,
     result_json TEXT
   ) STRICT;
   CREATE TABLE notes (
     name TEXT PRIMARY KEY,
     value TEXT NOT NULL
   ) STRICT;`,

  // Other programs read these views with their own SQLite, so they keep to long-standing functions.
  // A later migration may add columns, but not rename or remove one: see docs/fleets.md.
  `CREATE VIEW stored_report AS
     SELECT checked_at, report_json,
       strftime('%s', 'now') - strftime('%s', checked_at) AS age_seconds,
       strftime('%s', 'now') - strftime('%s', checked_at) BETWEEN 0 AND 48 * 3600 AS is_recent
     FROM last_status WHERE json_valid(report_json);
   CREATE VIEW castellan_status AS
     SELECT
       CASE WHEN is_recent THEN json_extract(report_json, '$.state') ELSE 'unknown' END AS state,
       json_extract(report_json, '$.state') AS stored_state,
       CASE WHEN is_recent THEN json_extract(report_json, '$.headline')
         ELSE 'No result from the last 48 hours is stored.' END AS headline,
       checked_at,
       age_seconds,
       json_extract(report_json, '$.mac.model') AS model,
       json_extract(report_json, '$.mac.macos') AS macos,
       json_extract(report_json, '$.mac.build') AS build
     FROM (SELECT 1) LEFT JOIN stored_report ON 1;
   CREATE VIEW castellan_checks AS
     SELECT
       json_extract(value, '$.id') AS id,
       json_extract(value, '$.title') AS title,
       CASE WHEN is_recent THEN json_extract(value, '$.state') ELSE 'unknown' END AS state,
       json_extract(value, '$.state') AS stored_state,
       json_extract(value, '$.installed') AS installed,
       json_extract(value, '$.expected') AS expected,
       json_extract(value, '$.reason') AS reason,
       json_extract(value, '$.summary') AS summary,
       checked_at,
       age_seconds
     FROM stored_report, json_each(report_json, '$.checks');
   CREATE VIEW castellan_history AS
     SELECT strftime('%Y-%m-%dT%H:%M:%SZ', time_ms / 1000, 'unixepoch') AS happened_at,
       kind, subject, title, detail, state, version, routine
     FROM events;
   CREATE VIEW castellan_actions AS
     SELECT id, name, started_at,
       json_extract(result, '$.outcome') AS outcome,
       json_extract(result, '$.summary') AS summary
     FROM (SELECT *, CASE WHEN json_valid(result_json) THEN result_json END AS result FROM actions);`,

  `CREATE TABLE lab_runs (
     id TEXT PRIMARY KEY,
     kind TEXT NOT NULL,
     started_at TEXT NOT NULL,
     conclusion TEXT NOT NULL,
     run_json TEXT NOT NULL
   ) STRICT;`,

  // last_status keeps the report of plain `status`. area_results has, for each area, the checks that `--all` adds.
  `CREATE TABLE area_results (
     area TEXT PRIMARY KEY,
     checks_json TEXT NOT NULL
   ) STRICT;
   CREATE TABLE malware_findings (
     module TEXT NOT NULL,
     time TEXT NOT NULL,
     status TEXT NOT NULL,
     code REAL,
     caused_by_json TEXT NOT NULL,
     is_cleared INTEGER NOT NULL
   ) STRICT;
   INSERT INTO malware_findings
     SELECT subject, replace(strftime('%Y-%m-%dT%H:%M:%fZ', time_ms / 1000.0, 'unixepoch'), '.000Z', 'Z'), detail, NULL, '[]',
       EXISTS (SELECT 1 FROM events later WHERE later.kind = 'scan' AND later.time_ms > found.time_ms
         AND later.subject = found.subject AND later.state = 'pass')
     FROM events found WHERE routine = 0 AND kind = 'scan' AND state = 'fail';
   CREATE TABLE tool_answers (
     command TEXT PRIMARY KEY,
     stamp TEXT NOT NULL,
     stdout TEXT NOT NULL,
     stderr TEXT NOT NULL,
     exit INTEGER NOT NULL,
     asked_at_ms INTEGER NOT NULL
   ) STRICT;
   CREATE TABLE xprotect_expected (
     version TEXT PRIMARY KEY,
     since TEXT NOT NULL
   ) STRICT;
   INSERT INTO xprotect_expected SELECT version, released_at FROM xprotect_releases;
   ALTER TABLE seen_checks ADD COLUMN causes_json TEXT NOT NULL DEFAULT '[]';

   CREATE VIEW stored_checks AS
     SELECT *, age_seconds BETWEEN 0 AND 48 * 3600 AS is_recent FROM (
       SELECT *, strftime('%s', 'now') - strftime('%s', checked_at) AS age_seconds FROM (
         SELECT 'security' AS area, 0 AS part, key AS position, value AS check_json, checked_at
         FROM stored_report, json_each(report_json, '$.checks')
         UNION ALL
         SELECT area, 1, key, value, json_extract(value, '$.checkedAt')
         FROM area_results, json_each(CASE WHEN json_valid(checks_json) THEN checks_json ELSE '[]' END)));
   CREATE VIEW castellan_all_checks AS
     SELECT
       json_extract(check_json, '$.id') AS id,
       area,
       json_extract(check_json, '$.title') AS title,
       CASE WHEN is_recent THEN json_extract(check_json, '$.state') ELSE 'unknown' END AS state,
       json_extract(check_json, '$.state') AS stored_state,
       json_extract(check_json, '$.installed') AS installed,
       json_extract(check_json, '$.expected') AS expected,
       json_extract(check_json, '$.reason') AS reason,
       json_extract(check_json, '$.summary') AS summary,
       json_extract(check_json, '$.exposure.days') AS days_behind,
       json_extract(check_json, '$.exposure.releases') AS missed_releases,
       json_extract(check_json, '$.exposure.cves') AS flaws,
       json_extract(check_json, '$.exposure.exploited') AS exploited_flaws,
       checked_at,
       age_seconds
     FROM stored_checks;
   CREATE VIEW castellan_all_status AS
     SELECT
       CASE WHEN worst.state = 'fail' OR plain.state <> 'unknown' THEN coalesce(worst.state, 'pass') ELSE 'unknown' END AS state,
       CASE WHEN worst.state = 'fail' OR plain.state <> 'unknown' THEN coalesce(worst.summary, plain.headline
           || coalesce(' ' || (SELECT group_concat(json_extract(check_json, '$.summary'), ' ') FROM stored_checks
             WHERE part = 1 AND is_recent AND json_extract(check_json, '$.isCaveat')), '')
           || coalesce(' Castellan could not check: ' || (SELECT group_concat(title, ', ') FROM castellan_all_checks
             WHERE state = 'unknown' AND id NOT IN (SELECT id FROM castellan_checks)) || '.', '')
           || CASE WHEN EXISTS (SELECT 1 FROM stored_checks WHERE area <> 'security') THEN ''
             ELSE ' No result of castellan status --all is stored.' END)
         ELSE plain.headline END AS headline,
       CASE WHEN worst.state = 'fail' OR plain.state <> 'unknown' THEN worst.id END AS headline_check,
       plain.checked_at, plain.age_seconds, plain.model, plain.macos, plain.build
     FROM castellan_status plain LEFT JOIN (
       SELECT json_extract(check_json, '$.id') AS id, json_extract(check_json, '$.state') AS state,
         json_extract(check_json, '$.summary') AS summary
       FROM stored_checks
       WHERE is_recent AND json_extract(check_json, '$.state') IN ('fail', 'warn')
       ORDER BY json_extract(check_json, '$.state') = 'warn',
         CASE json_extract(check_json, '$.risk')
           WHEN 'malware' THEN 0 WHEN 'exploited-flaw' THEN 1 WHEN 'protection-off' THEN 2 ELSE 3 END,
         part, area <> 'security', area, position
       LIMIT 1) worst ON 1;
   CREATE VIEW castellan_all_history AS
     SELECT strftime('%Y-%m-%dT%H:%M:%SZ', time_ms / 1000, 'unixepoch') AS happened_at,
       kind, subject, title, detail, state, version, routine
     FROM events;
   DROP VIEW castellan_history;
   CREATE VIEW castellan_history AS
     SELECT * FROM castellan_all_history
     WHERE kind <> 'change' OR subject IN ('xprotect', 'xprotect-remediator', 'xprotect-scans', 'remediator-scans', 'macos',
       'firmware', 'ibridge', 'automatic-updates', 'filevault', 'sip', 'ssv', 'secure-boot', 'gatekeeper', 'firewall', 'mrt',
       'gatekeeper-data', 'tcc', 'kext-exclude-list');`,

  // untold_event is the key of an event in History that no notification has announced yet.
  `CREATE TABLE seen_items (
     identity TEXT PRIMARY KEY,
     source TEXT NOT NULL,
     fingerprint TEXT,
     first_seen_at TEXT NOT NULL,
     revised_at TEXT NOT NULL,
     is_new INTEGER NOT NULL,
     presence TEXT NOT NULL,
     untold_event TEXT
   ) STRICT;
   CREATE TABLE item_baselines (
     source TEXT PRIMARY KEY,
     read_at TEXT NOT NULL
   ) STRICT;`,

  // A digest with a stamp is in doubt, and is read again once its files change. `event` is an arrival's key in History.
  `CREATE TABLE rule_digests (
     product TEXT NOT NULL,
     version TEXT NOT NULL,
     stamp TEXT,
     digest_json TEXT NOT NULL,
     PRIMARY KEY (product, version)
   ) STRICT;
   CREATE TABLE rule_arrivals (
     id INTEGER PRIMARY KEY,
     product TEXT NOT NULL,
     version TEXT NOT NULL,
     seen_at TEXT NOT NULL,
     comparison_json TEXT NOT NULL,
     event TEXT,
     untold_event TEXT
   ) STRICT;`,

  // A check that a profile requires is essential, whichever area it is in, so the whole is unknown without its answer.
  `CREATE VIEW unproved_checks AS
     SELECT value AS id FROM stored_report, json_each(report_json, '$.requiredChecks')
       WHERE value NOT IN (SELECT id FROM castellan_all_checks WHERE state IN ('pass', 'skipped', 'fail'))
     UNION
     SELECT json_extract(check_json, '$.id') FROM stored_checks
       WHERE is_recent AND json_extract(check_json, '$.required') AND json_extract(check_json, '$.state') = 'unknown';
   DROP VIEW castellan_all_status;
   CREATE VIEW castellan_all_status AS
     SELECT
       CASE WHEN worst.state = 'fail' OR is_settled THEN coalesce(worst.state, 'pass') ELSE 'unknown' END AS state,
       CASE WHEN worst.state = 'fail' OR is_settled THEN coalesce(worst.summary, plain.headline
           || coalesce(' ' || (SELECT group_concat(json_extract(check_json, '$.summary'), ' ') FROM stored_checks
             WHERE part = 1 AND is_recent AND json_extract(check_json, '$.isCaveat')), '')
           || coalesce(' Castellan could not check: ' || (SELECT group_concat(title, ', ') FROM castellan_all_checks
             WHERE state = 'unknown' AND id NOT IN (SELECT id FROM castellan_checks)) || '.', '')
           || CASE WHEN EXISTS (SELECT 1 FROM stored_checks WHERE area <> 'security') THEN ''
             ELSE ' No result of castellan status --all is stored.' END)
         WHEN plain.state = 'unknown' THEN plain.headline
         ELSE 'There is no recent answer for what this Mac’s configuration profile requires: '
           || (SELECT group_concat(id, ', ') FROM unproved_checks) || '.' END AS headline,
       CASE WHEN worst.state = 'fail' OR is_settled THEN worst.id END AS headline_check,
       plain.checked_at, plain.age_seconds, plain.model, plain.macos, plain.build
     FROM (SELECT *, state <> 'unknown' AND NOT EXISTS (SELECT 1 FROM unproved_checks) AS is_settled
       FROM castellan_status) plain LEFT JOIN (
       SELECT json_extract(check_json, '$.id') AS id, json_extract(check_json, '$.state') AS state,
         json_extract(check_json, '$.summary') AS summary
       FROM stored_checks
       WHERE is_recent AND json_extract(check_json, '$.state') IN ('fail', 'warn')
       ORDER BY json_extract(check_json, '$.state') = 'warn',
         CASE json_extract(check_json, '$.risk')
           WHEN 'malware' THEN 0 WHEN 'exploited-flaw' THEN 1 WHEN 'protection-off' THEN 2 ELSE 3 END,
         part, area <> 'security', area, position
       LIMIT 1) worst ON 1;`,

  // castellan_history keeps to the kinds of event that it has always had. Kernel panics are in castellan_all_history.
  // The + keeps SQLite off the index on kind, so a query with no ORDER BY gets its rows in the same order as before.
  `DROP VIEW castellan_history;
   CREATE VIEW castellan_history AS
     SELECT * FROM castellan_all_history
     WHERE +kind IN ('install', 'action', 'scan') OR +kind = 'change' AND subject IN ('xprotect', 'xprotect-remediator',
       'xprotect-scans', 'remediator-scans', 'macos', 'firmware', 'ibridge', 'automatic-updates', 'filevault', 'sip', 'ssv',
       'secure-boot', 'gatekeeper', 'firewall', 'mrt', 'gatekeeper-data', 'tcc', 'kext-exclude-list');`,
];
