// Package pgx keeps the driver in go.mod, for the example that programs.test.mjs takes from the manual.
package pgx

import _ "github.com/jackc/pgx/v5"
