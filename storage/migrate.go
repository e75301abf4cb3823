package storage

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
)

// migrations are applied in order of name, and PRAGMA user_version counts those
// applied. A released one is never edited.
//
//go:embed migrations/*.sql
var migrations embed.FS

// applicationID, "Petr", marks a SQLite file as a library.
const applicationID = 0x50657472

// querier is a database or a transaction.
type querier interface {
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

func (s *Store) prepare(ctx context.Context) error {
	names, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		return err
	}
	version, err := schemaVersion(ctx, s.db, len(names))
	if err != nil {
		return err
	}
	if _, err := s.db.ExecContext(ctx, "PRAGMA journal_mode = WAL"); err != nil || version == len(names) {
		return err
	}
	return s.transact(ctx, func(tx *sql.Tx) error {
		// Another program may have migrated it before we got the lock.
		version, err := schemaVersion(ctx, tx, len(names))
		if err != nil {
			return err
		}
		// We hold the write lock, so this copy is of the old version whoever else is starting.
		if version > 0 && version < len(names) {
			if err := s.Backup(ctx, fmt.Sprintf("%s.version-%d.backup", s.path, version)); err != nil {
				return fmt.Errorf("it must be backed up before it is upgraded: %w", err)
			}
		}
		return migrate(ctx, tx, names[version:], len(names))
	})
}

func schemaVersion(ctx context.Context, db querier, newest int) (int, error) {
	var application, version, objects int
	err := db.QueryRowContext(ctx, `SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&application, &version, &objects)
	switch blank := application == 0 && version == 0 && objects == 0; {
	case err != nil:
		return 0, err
	case !blank && application != applicationID || version < 0:
		return 0, errors.New("it is another program's database, and was left untouched")
	case version > newest:
		return 0, fmt.Errorf("it is from a newer Petrilab (library version %d; this one knows %d), and was left untouched", version, newest)
	}
	return version, nil
}

func migrate(ctx context.Context, tx *sql.Tx, names []string, version int) error {
	for _, name := range names {
		script, err := migrations.ReadFile(name)
		if err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, string(script)); err != nil {
			return err
		}
	}
	_, err := tx.ExecContext(ctx, fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, version))
	return err
}
