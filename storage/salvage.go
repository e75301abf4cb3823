package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
)

// readFromCopy makes every read use an upgraded scratch copy, until the library
// itself is upgraded. So only the migrations know any schema but the newest.
//
// The copy is made row by row, because a migration fails on a damaged file.
func (s *Store) readFromCopy(ctx context.Context, version int) error {
	db, err := sql.Open(driverName, "file:") // with no name, SQLite removes it even if we are killed
	if err != nil {
		return err
	}
	db.SetMaxOpenConns(1) // another connection would get another file
	scratch := &view{DB: db, damage: map[string]error{}}
	if err := scratch.fill(ctx, s.path, version); err != nil {
		return errors.Join(s.explain(err), db.Close())
	}
	s.scratch = scratch
	s.reading.Store(scratch)
	return nil
}

// A view is what reads use: the library, or a scratch copy of it.
type view struct {
	*sql.DB
	damage map[string]error // by table, why the copy lacks some rows
}

const ownTables = "SELECT name FROM main.sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"

func (v *view) fill(ctx context.Context, path string, version int) error {
	if err := migrate(ctx, v, 0, version); err != nil {
		return err
	}
	if _, err := v.ExecContext(ctx, "ATTACH ? AS original", dataSource(path)); err != nil {
		return err
	}
	tables, err := query(ctx, v, oneText, ownTables)
	if err != nil {
		return err
	}
	for _, table := range tables {
		if err := v.copyRows(ctx, table); err != nil {
			return err
		}
	}
	if _, err := v.ExecContext(ctx, "DETACH original"); err != nil {
		return err
	}
	return migrate(ctx, v, version, len(migrations))
}

// copyRows copies the rows on either side of any damage.
func (v *view) copyRows(ctx context.Context, table string) error {
	const mostMisses = 20_000
	findNext := fmt.Sprintf("SELECT rowid FROM original.%s WHERE rowid >= ? ORDER BY rowid LIMIT 1", table)
	copyRow := fmt.Sprintf("INSERT INTO main.%[1]s SELECT * FROM original.%[1]s WHERE rowid = ?", table)
	for id, misses := int64(1), 0; misses < mostMisses; id++ {
		var found int64
		err := v.QueryRowContext(ctx, findNext, id).Scan(&found)
		if err == nil {
			id = max(id, found) // damage may put rows out of order
			_, err = v.ExecContext(ctx, copyRow, id)
		}
		switch {
		case errors.Is(err, sql.ErrNoRows):
			return nil
		case isDamage(err):
			v.damage[table] = err
			misses++
		case err != nil:
			return err
		}
	}
	return nil
}
