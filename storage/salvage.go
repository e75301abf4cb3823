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
	tx := &transaction{ctx: ctx, db: v} // there is nothing to roll back: after a failure, the copy is thrown away
	migrate(tx, 0, version)
	tx.exec("ATTACH ? AS original", dataSource(path))
	tables, err := query(ctx, v, oneText, ownTables)
	tx.fail(err)
	for i := 0; i < len(tables) && tx.err == nil; i++ {
		tx.fail(v.copyRows(ctx, tables[i]))
	}
	tx.exec("DETACH original")
	migrate(tx, version, len(migrations))
	return tx.err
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
