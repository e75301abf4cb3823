package document

import "fmt"

// Columns stores a series of rows as one named list for each field. The function points to the field in a row.
type Columns[Row, Value any] map[string]func(*Row) *Value

// Split returns the columns of some rows.
func (c Columns[Row, Value]) Split(rows []Row) map[string][]Value {
	stored := map[string][]Value{}
	for name, field := range c {
		column := make([]Value, len(rows))
		for i := range rows {
			column[i] = *field(&rows[i])
		}
		stored[name] = column
	}
	return stored
}

// Fill sets the rows' fields from stored columns. A field whose column an older document lacks stays as it is.
func (c Columns[Row, Value]) Fill(rows []Row, stored map[string][]Value) error {
	for name, column := range stored {
		field, known := c[name]
		if !known {
			return fmt.Errorf("%w (it has a series %q)", ErrNewer, name)
		}
		if len(column) != len(rows) {
			return fmt.Errorf("its series %q has the wrong length", name)
		}
		for i, value := range column {
			*field(&rows[i]) = value
		}
	}
	return nil
}

// FillAll is like Fill, for columns that every version has stored.
func (c Columns[Row, Value]) FillAll(rows []Row, stored map[string][]Value) error {
	for name := range c {
		if _, ok := stored[name]; !ok {
			return fmt.Errorf("its series %q is missing", name)
		}
	}
	return c.Fill(rows, stored)
}
