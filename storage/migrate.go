package storage

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
)

//go:embed migrations/*.sql
var migrationFiles embed.FS

// migrations are applied in order of name, and PRAGMA user_version counts those
// applied. A released one is never edited.
var migrations, _ = fs.Glob(migrationFiles, "migrations/*.sql") // the pattern is valid

// applicationID, "Petr", marks a SQLite file as a library.
const applicationID = 0x50657472

func (s *Store) upgrade(ctx context.Context) error {
	if version, err := schemaVersion(ctx, s.db); err != nil || version == len(migrations) {
		return s.explain(err)
	}
	var backup string
	err := s.commit(ctx, func(tx *transaction) {
		// Another program may have migrated it before we got the lock.
		version, err := schemaVersion(ctx, tx.db)
		tx.fail(err)
		// We hold the write lock, so this copy is of the old version whoever else is starting.
		if version > 0 && version < len(migrations) {
			backup = unusedName(fmt.Sprintf("%s.version-%d.backup", s.path, version))
			if err := s.copyTo(ctx, backup, nil); err != nil {
				tx.fail(fmt.Errorf("it must be backed up before it is upgraded: %w", err))
			}
		}
		migrate(tx, version, len(migrations))
	})
	if err != nil {
		_ = os.Remove(backup) // the library is as it was, and the next try makes another
	}
	return err
}

func schemaVersion(ctx context.Context, db querier) (int, error) {
	var application, version, objects int
	err := db.QueryRowContext(ctx, `SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&application, &version, &objects)
	blank := application == 0 && version == 0 && objects == 0
	switch {
	case err != nil:
		return 0, err
	case !blank && application != applicationID || version < 0:
		return 0, errForeign
	case version > len(migrations):
		return 0, errorf(Unusable, "it is from a newer Petrilab (library version %d; this one knows %d), and was left untouched", version, len(migrations))
	}
	return version, nil
}

func migrate(tx *transaction, from, to int) {
	for _, name := range migrations[from:to] {
		script, err := migrationFiles.ReadFile(name)
		tx.fail(err)
		tx.exec(string(script))
	}
	tx.exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, to))
}
